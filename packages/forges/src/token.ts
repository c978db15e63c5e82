import { execFile } from "node:child_process";
import type { Environment } from "@warden/git";
import type { ForgeSite } from "./forge.ts";
import { isGitHubCloud } from "./site.ts";

const GH_DEADLINE_MS = 10_000;

/** From the first environment that has one, or else from `gh`. */
export async function findToken(site: ForgeSite, envs: Environment[]): Promise<string | null> {
  const values = envs.flatMap((env) => tokenVariables(site).map((name) => env[name]?.trim()));
  return values.find(Boolean) ?? (site.kind === "github" ? askGh(new URL(site.url).host, envs[0]) : null);
}

const VARIABLES = {
  gitea: ["GITEA_TOKEN", "FORGEJO_TOKEN"],
  cloud: ["GH_TOKEN", "GITHUB_TOKEN"],
  server: ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"],
};

/** The variables that hold a token for any forge. */
export const TOKEN_VARIABLES: string[] = Object.values(VARIABLES).flat();

/** As with `gh`, the token of GitHub's own hosts never goes to an Enterprise Server, nor the other way round. */
export function tokenVariables({ kind, url }: ForgeSite): string[] {
  if (kind === "gitea") return VARIABLES.gitea;
  return isGitHubCloud(url) ? VARIABLES.cloud : VARIABLES.server;
}

function askGh(host: string, env: Environment | undefined): Promise<string | null> {
  const options = {
    // Only its stored login is wanted. Some versions would give one of these for any host.
    env: { ...env, GH_TOKEN: undefined, GITHUB_TOKEN: undefined, GH_PROMPT_DISABLED: "1" },
    timeout: GH_DEADLINE_MS,
    killSignal: "SIGKILL",
  } as const;
  return new Promise((resolve) => {
    const done = (error: Error | null, stdout: string): void => resolve(error ? null : stdout.trim() || null);
    execFile("gh", ["auth", "token", "--hostname", host], options, done).stdin?.end();
  });
}
