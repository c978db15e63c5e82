import path from "node:path";
import { WardenError } from "@warden/base";
import { statsIn, textOf, withScratch } from "@warden/files";
import { type Git, list, nulSeparated, pin, rawly, run } from "../command/git.ts";
import { moveBranch } from "../workspace/branch.ts";

interface Update {
  /** A commit of the checkout's files as they are, and a tree of them as they are to be. */
  before: string;
  after: string;
  /** The branch that is checked out moves from `ours` to `commit`. */
  branch: string;
  ours: string;
  commit: string;
}

/** Changes a checkout's files and its branch apart from each other. Gives whether a file changed. */
export async function updateFiles(
  git: Git,
  { before, after, branch, ours, commit }: Update,
): Promise<boolean> {
  const changed = (from: string, to: string, options: string[] = []): Promise<string[]> =>
    list(rawly(git), ["diff-tree", "-r", "-z", "--name-only", "--no-renames", ...options, from, to, "--"]);
  // git would overwrite an ignored file without a word.
  const statsOf = statsIn(git.dir);
  const inTheWay = (await changed(before, after, ["--diff-filter=A"])).filter((file) => statsOf(file));
  if (inTheWay.length > 0) {
    throw new WardenError(
      "merge_conflict",
      `the merge would overwrite files in ${git.dir}, so nothing was changed: ${inTheWay.map(textOf).join(", ")}`,
      "move those files, then try again",
    );
  }
  await withScratch("git", async (scratch) => {
    const aside = pin(git, { GIT_INDEX_FILE: path.join(scratch, "index") });
    await run(aside, ["read-tree", before]);
    await run(aside, ["update-index", "-q", "--ignore-missing", "--refresh"]);
    await run(aside, ["read-tree", "-m", "-u", before, after]);
  });
  if (commit !== ours) {
    await moveBranch(git, branch, ours, commit);
    const reset = ["--literal-pathspecs", "reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul"];
    await run(rawly(git), reset, nulSeparated(await changed(ours, commit)));
  }
  return (await changed(before, after)).length > 0;
}
