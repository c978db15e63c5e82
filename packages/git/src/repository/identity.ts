import { ask, configEnv, type Git, type GitOptions } from "../command/git.ts";

/**
 * The variables that let `git commit` work in `workspace`: none where the user has an identity.
 * They are config, not GIT_AUTHOR_NAME and the like, which would win over `git -c user.name=...`.
 */
export async function identityEnv(workspace: string, { env }: GitOptions): Promise<Record<string, string>> {
  const own = await ownIdentity({ dir: workspace, env });
  return configEnv(
    env,
    Object.entries(fallbackIdentity({ env })).filter(([key]) => !own[key]),
  );
}

/** `user.name` and `user.email`: the user's there, or else warden's own. */
export async function identityOf(git: Git): Promise<Record<string, string>> {
  return { ...fallbackIdentity(git), ...(await ownIdentity(git)) };
}

async function ownIdentity(git: Git): Promise<Record<string, string>> {
  const listing = (await ask(git, ["config", "-z", "--get-regexp", "^user\\.(name|email)$"])) ?? "";
  return Object.fromEntries(
    [...listing.matchAll(/(user\.\w+)\n([^\0]+)\0/g)].map(([, key, value]) => [key, value]),
  );
}

function fallbackIdentity({ env }: GitOptions): Record<string, string> {
  return { "user.name": "warden", "user.email": env.EMAIL || "warden@localhost" };
}
