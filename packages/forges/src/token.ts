import { execFile } from "node:child_process";
import type { Environment } from "@warden/git";
import type { ForgeSite } from "./forge.ts";

const GH_DEADLINE_MS = 10_000;
const GITHUB = ["GH_TOKEN", "GITHUB_TOKEN"];

/** From the first environment that has one, or else from `gh`. */
export async function findToken(site: ForgeSite, envs: Environment[]): Promise<string | null> {
  const values = envs.flatMap((env) => tokenVariables(site).map((name) => env[name]?.trim()));
  return values.find(Boolean) ?? (site.kind === "github" ? askGh(new URL(site.url).host, envs[0]) : null);
}

export function tokenVariables({ kind, url }: ForgeSite): string[] {
  if (kind === "gitea") return ["GITEA_TOKEN", "FORGEJO_TOKEN"];
  return url === "https://github.com"
    ? GITHUB
    : ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", ...GITHUB];
}

function askGh(host: string, env: Environment | undefined): Promise<string | null> {
  const options = {
    env: { ...env, GH_PROMPT_DISABLED: "1" },
    timeout: GH_DEADLINE_MS,
    killSignal: "SIGKILL",
  } as const;
  return new Promise((resolve) => {
    const done = (error: Error | null, stdout: string): void => resolve(error ? null : stdout.trim() || null);
    execFile("gh", ["auth", "token", "--hostname", host], options, done).stdin?.end();
  });
}
