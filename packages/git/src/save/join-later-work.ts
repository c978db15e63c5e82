import type { Git } from "../command/git.ts";
import { commitTree, isAncestor, treeOf } from "../repository/commits.ts";
import { mergeTree } from "../review/merge-trees.ts";

export interface LaterWork {
  /** What its branch had of the workspace before. */
  before: string;
  /** The workspace as it is now. */
  after: string;
  /** `before` was the workspace's HEAD. Otherwise it was made by a save, of which the workspace knows nothing. */
  wasCheckedOut: boolean;
  message: string;
}

/** Gives the commit that a branch at `tip` is to move to, so that it has the work too. No ref changes. */
export async function joinLaterWork(
  git: Git,
  tip: string,
  { before, after, wasCheckedOut, message }: LaterWork,
): Promise<{ commit: string } | { conflicts: string[] }> {
  const buildsOnIt = await isAncestor(git, before, after);
  if (tip === before && (wasCheckedOut || buildsOnIt)) return { commit: after };
  const own = buildsOnIt ? after : await commitTree(git, await treeOf(git, after), [before], message);
  if (await isAncestor(git, tip, own)) return { commit: own };
  const { tree, conflicts } = await mergeTree(git, tip, own, before);
  if (tree === null) return { conflicts };
  if (tree === (await treeOf(git, tip))) return { commit: tip };
  // A merge would bring back commits that were rewritten since.
  const isMerge = buildsOnIt && (await isAncestor(git, before, tip));
  return { commit: await commitTree(git, tree, isMerge ? [tip, after] : [tip], message) };
}
