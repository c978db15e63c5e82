import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, readText, removeFolder, unlessMissing } from "@warden/files";
import { type Git, lines } from "../command/git.ts";
import { findCommonDir } from "../repository/find.ts";
import type { Workspace } from "./workspace.ts";

// In format 1, a local run's workspace was a worktree of the user's repository. One that was open at the upgrade is saved
// as any other is, except that its refs and its list of stashes are the user's too.

/** The worktree's folder under `.git/worktrees`, which also finds one whose files are damaged or gone. */
export async function findRegistration(
  commonDir: string,
  { dir }: Pick<Workspace, "dir">,
): Promise<string | null> {
  // git records real paths.
  const parent = (await unlessMissing(fs.realpath(path.dirname(dir)))) ?? path.dirname(dir);
  const dotGit = path.join(parent, path.basename(dir), ".git");
  const names = await entriesOf(path.join(commonDir, "worktrees"));
  for (const name of names.filter((each) => each.startsWith(path.basename(dir)))) {
    const registration = path.join(commonDir, "worktrees", name);
    const target = await readText(path.join(registration, "gitdir"));
    if (target !== null && path.resolve(registration, target) === dotGit) return registration;
  }
  return null;
}

/** `git worktree prune` would also drop the user's worktrees that are out of reach just now. */
export async function unregisterWorktree(workspace: Pick<Workspace, "dir" | "repo" | "env">): Promise<void> {
  const commonDir = await findCommonDir(workspace.repo, workspace);
  const registration = commonDir && (await findRegistration(commonDir, workspace));
  if (registration) await removeFolder(registration);
}

/** The commits that the worktree's HEAD has been on, and the stashes that were made on its branch. */
export async function findWorktreeCommits(
  git: Git,
  branch: string,
): Promise<{ visited: string[]; stashes: string[] }> {
  const log = (ref: string): Promise<string[]> =>
    lines(git, ["log", "--walk-reflogs", "--ignore-missing", "--format=%H %gs", ref, "--"]);
  const commitOf = (entry: string): string => entry.slice(0, entry.indexOf(" "));
  const isOwn = (entry: string): boolean => /^\w+ (?:WIP on|On) ([^:]+):/.exec(entry)?.[1] === branch;
  return {
    visited: (await log("HEAD")).map(commitOf),
    stashes: (await log("refs/stash")).filter(isOwn).map(commitOf),
  };
}
