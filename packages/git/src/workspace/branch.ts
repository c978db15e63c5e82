import fs from "node:fs/promises";
import path from "node:path";
import { unlessMissing } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { findCommit } from "../repository/commits.ts";

export function findBranch(git: Git, branch: string): Promise<string | null> {
  return findCommit(git, `refs/heads/${branch}`);
}

/** Fails unless the branch is still at `from`, where null means that it does not exist. */
export async function moveBranch(git: Git, branch: string, from: string | null, to: string): Promise<void> {
  await run(git, ["update-ref", "-m", "warden", `refs/heads/${branch}`, to, from ?? ""]);
}

/** Fails unless the branch is still at `commit`. */
export async function deleteBranch(git: Git, branch: string, commit: string): Promise<void> {
  await run(git, ["update-ref", "-d", `refs/heads/${branch}`, commit]);
}

/** The commit of each branch under warden/. */
export async function listRunBranches(git: Git): Promise<Map<string, string>> {
  const listing = await run(git, [
    "for-each-ref",
    "--format=%(refname:lstrip=2) %(objectname)",
    "refs/heads/warden/",
  ]);
  return new Map(
    [...listing.matchAll(/^(\S+) (\w+)$/gm)].map(([, branch = "", commit = ""]) => [branch, commit]),
  );
}

/** The checkout of each branch that has one, in whichever worktree. */
export async function checkedOutBranches(git: Git): Promise<Map<string, string>> {
  const listing = await run(git, ["worktree", "list", "--porcelain"]);
  const entries = listing.matchAll(/^worktree (.*)\nHEAD \w+\nbranch refs\/heads\/(.*)$/gm);
  return new Map([...entries].map(([, dir = "", branch = ""]) => [branch, dir]));
}

/** For refs that only warden writes, and only one caller at a time, so that a lock on one is a killed git's. */
export async function unlockRefs(commonDir: string, refs: string[]): Promise<void> {
  for (const ref of refs) await unlessMissing(fs.unlink(path.join(commonDir, `${ref}.lock`)));
}
