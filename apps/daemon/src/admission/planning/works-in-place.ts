import type { RunSpec } from "@warden/protocol";

/** Whether it is meant to work directly in a folder, with no workspace. Only a local command does so unasked. */
export function worksInPlace({ project, repo, prompt, cwd }: RunSpec, isSandboxed: boolean): boolean {
  if (project !== undefined || repo !== undefined) return false;
  return cwd !== undefined || (prompt === undefined && !isSandboxed);
}
