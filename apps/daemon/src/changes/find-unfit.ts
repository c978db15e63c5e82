import { changedSubmodules, findLeaks, findUnfiltered, type Git, type Leak, openSource } from "@warden/git";
import type { Secret } from "@warden/secrets";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import { listFiles } from "../repos/workspaces/list-files.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { type WorkspaceLocator, workspaceFor } from "../repos/workspaces/workspace.ts";
import type { ChangeRecord } from "./record.ts";

interface Work {
  git: Git;
  run: GitRun;
  access: Access;
  from: string;
  head: string;
  secrets: Secret[];
}

/** What in a change's commits must not get out: secrets, copies from the checkout, and files that a sandbox left unfiltered. */
export async function findUnfit(
  services: WorkspaceLocator,
  { branch, copied, isSandboxed }: Pick<ChangeRecord, "branch" | "copied" | "isSandboxed">,
  { git, run, access, from, head, secrets }: Work,
): Promise<Leak[]> {
  if (secrets.length + copied.length === 0 && !isSandboxed) return [];
  const { findRemote, mirrorOf } = workspaceFor(services, run, access);
  const outer = { source: await openSource(git, findRemote), branch, base: from, commit: head, copied };
  const found: Leak[] = [];
  for (const { source, base, commit, copied: inside } of [
    outer,
    ...(await changedSubmodules(outer, mirrorOf)),
  ]) {
    found.push(
      ...(await findLeaks(source.git, {
        head: commit,
        known: [base],
        shared: base,
        secrets,
        copied: inside,
      })),
    );
    if (isSandboxed) found.push(...(await findUnfiltered(source.git, base, commit)));
  }
  return found;
}

export function describeLeaks(leaks: Leak[]): string {
  return listFiles([...new Set(leaks.map(({ text }) => text))]);
}
