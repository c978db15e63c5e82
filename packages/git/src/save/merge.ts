import fs from "node:fs/promises";
import path from "node:path";
import { ask, type Git, pin, run } from "../command/git.ts";
import { commitTree, isAncestor } from "../repository/commits.ts";
import type { Stray } from "./strays.ts";

const CONFLICT_NOTE = "Where both sides changed the same lines, the other version is in the second parent.";

/** Gives a commit that has both `tip` and the stray in its history and their changes in its files. */
export async function absorb(git: Git, scratch: string, tip: string, stray: Stray): Promise<string> {
  if (await isAncestor(git, stray.commit, tip)) return tip;
  if (stray.untracked === undefined && (await isAncestor(git, tip, stray.commit))) return stray.commit;

  const emptyTree = await run(git, ["mktree"]);
  const base = (await ask(git, ["merge-base", tip, stray.commit])) ?? emptyTree;
  let tree = await mergeTrees(git, scratch, [base, tip, stray.commit]);
  if (stray.untracked !== undefined)
    tree = await mergeTrees(git, scratch, [emptyTree, tree, stray.untracked]);
  return commitTree(git, tree, [tip, stray.commit], `Merge ${stray.what}\n\n${CONFLICT_NOTE}`);
}

// In an empty folder, so the workspace stays as it is. `git merge-tree` would need git 2.38, and 2.43 for "ours".
async function mergeTrees(
  git: Git,
  scratch: string,
  [base, ours, theirs]: [string, string, string],
): Promise<string> {
  const dir = await fs.mkdtemp(path.join(scratch, "merge-"));
  const merging = pin({ ...git, dir }, { GIT_WORK_TREE: dir, GIT_INDEX_FILE: `${dir}.index` });
  const dense = ["-c", "core.sparseCheckout=false"];
  await run(merging, [...dense, "read-tree", ours]);
  if ((await ask(merging, [...dense, "merge-recursive", "--ours", base, "--", ours, theirs])) === null) {
    // Conflicts over whole files, such as an edit against a deletion: keep each file that git wrote out.
    const unmerged = await run(merging, ["diff-files", "-z", "--name-only", "--diff-filter=U"]);
    await run(
      merging,
      [...dense, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
      unmerged,
    );
    await run(merging, [...dense, "add", "--force", "--ignore-removal", "."]);
  }
  return run(merging, ["write-tree"]);
}
