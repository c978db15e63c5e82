import { ask, type Git, run } from "../command/git.ts";
import { commitTree, isAncestor } from "../repository/commits.ts";
import { DENSE, mergeAside } from "../repository/merge-aside.ts";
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

async function mergeTrees(
  git: Git,
  scratch: string,
  [base, ours, theirs]: [string, string, string],
): Promise<string> {
  const { merging, conflicts } = await mergeAside(git, scratch, {
    bases: [base],
    ours,
    theirs,
    favourOurs: true,
  });
  if (conflicts.length > 0) {
    // Conflicts over whole files, such as an edit against a deletion: keep each file that git wrote out.
    const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    await run(merging, [...DENSE, ...update], conflicts.map((file) => `${file}\0`).join(""));
    await run(merging, [...DENSE, "add", "--force", "--ignore-removal", "."]);
  }
  return run(merging, ["write-tree"]);
}
