import { ask, configEnv, type GitOptions } from "../command/git.ts";

/**
 * The variables that let `git commit` work in `workspace`: none where the user has an identity.
 * They are config, not GIT_AUTHOR_NAME and the like, which would win over `git -c user.name=...`.
 */
export async function identityEnv(workspace: string, { env }: GitOptions): Promise<Record<string, string>> {
  const fallbacks = { "user.name": "warden", "user.email": env.EMAIL || "warden@localhost" };
  const missing: [string, string][] = [];
  for (const [key, value] of Object.entries(fallbacks)) {
    if (!(await ask({ dir: workspace, env }, ["config", "--get", key]))) missing.push([key, value]);
  }
  return configEnv(env, missing);
}
