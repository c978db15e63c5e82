import path from "node:path";
import { withScratch } from "@warden/files";
import { type Git, type GitOptions, list, run } from "../command/git.ts";
import { stage } from "../save/stage.ts";
import { untrackedMatches } from "../workspace/copied-files.ts";
import { resolveBase } from "./base.ts";
import { commitTree, listCommits, treeOf } from "./commits.ts";
import { submoduleTest } from "./submodules.ts";

export const SNAPSHOT_SUBJECT = "Uncommitted changes at the start of the run";

export async function hasUncommittedChanges(repo: string, { env }: GitOptions): Promise<boolean> {
  const git = { dir: repo, env };
  if (!(await hasCheckout(git))) return false;
  return (await run(git, ["status", "--porcelain", "--untracked-files=normal"])) !== "";
}

/** A commit on top of HEAD with the checkout's files as they are now, or HEAD itself if nothing differs. */
export async function snapshotUncommitted(
  repo: string,
  { env, umask }: GitOptions,
  neverCommitted: string[] = [],
): Promise<string> {
  const git = { dir: repo, env, umask };
  const head = await resolveBase(repo, undefined, { env });
  if (!(await hasCheckout(git))) return head;

  const leftOut = (await Promise.all(neverCommitted.map((pattern) => untrackedMatches(git, pattern)))).flat();
  const gitDir = await run(git, ["rev-parse", "--absolute-git-dir"]);
  return withScratch("git", async (scratch) => {
    const { tree } = await stage(git, {
      gitDir,
      scratch,
      leftOut,
      isSubmodule: submoduleTest(git, head),
      commitOf: (folder) => run({ ...git, dir: path.join(repo, folder) }, ["rev-parse", "HEAD"]),
    });
    if (tree === (await treeOf(git, head))) return head;
    return commitTree(git, tree, [head], SNAPSHOT_SUBJECT);
  });
}

/** Those whose uncommitted changes a snapshot cannot hold. */
export async function dirtySubmodules(git: Git): Promise<string[]> {
  const entries = await list(git, ["status", "--porcelain=v2", "-z", "--no-renames"]);
  return entries.flatMap((entry) => /^1 .. S.(?:M.|.U)(?: \w+){5} (.+)/s.exec(entry)?.[1] ?? []);
}

export async function hasCheckout(git: Git): Promise<boolean> {
  return (await run(git, ["rev-parse", "--is-inside-work-tree"])) === "true";
}

/** The commit of the user's uncommitted files among those that `head` has and `known` lack. A rebase gives it a new id. */
export async function findSnapshot(git: Git, head: string, known: string[]): Promise<string | null> {
  return (
    (await listCommits(git, [head], known)).findLast(({ subject }) => subject === SNAPSHOT_SUBJECT)?.id ??
    null
  );
}
