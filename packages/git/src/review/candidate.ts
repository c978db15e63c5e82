import { type Git, run } from "../command/git.ts";
import { commitTree, treeOf } from "../repository/commits.ts";
import { wantsSigning } from "../repository/signing.ts";
import { findMergeBases, mergeTree } from "./merge-trees.ts";
import { findTakenBack } from "./standing.ts";

export interface Combination {
  /** The target's commit. */
  onto: string;
  head: string;
  /** A commit in its history that must not come along. */
  leftOut: string | null;
  squash: boolean;
  messages: { merge: string; squash: string };
}

/**
 * The commit that the target would be with the work on it. It is `onto` if that has the work already, and null on a conflict.
 * Its first parent is always `onto`, so the target's own line gains that one commit, and no other that was never checked.
 */
export async function makeCandidate(
  git: Git,
  combination: Combination,
): Promise<{ commit: string | null; conflicts: string[] }> {
  const { onto, head, leftOut, messages } = combination;
  if ((await run(git, ["rev-parse", `${head}^@`])) === onto) return { commit: head, conflicts: [] };
  const bases = await findMergeBases(git, onto, head);
  if (bases.includes(head)) return { commit: onto, conflicts: [] };
  let { tree, conflicts } = await mergeTree(git, onto, head, leftOut);
  const before = await treeOf(git, onto);
  const taken =
    tree === before ? await findTakenBack(git, { from: leftOut ?? bases[0] ?? onto, head }, onto) : null;
  if (taken !== null) ({ tree, conflicts } = await mergeTree(git, onto, head, taken));
  if (tree === null) return { commit: null, conflicts };

  const squash = combination.squash || (leftOut ?? taken) !== null;
  if (squash && tree === before) return { commit: onto, conflicts };
  const [parents, message] = squash ? [[onto], messages.squash] : [[onto, head], messages.merge];
  return {
    commit: await commitTree(git, tree, parents, message, { sign: await wantsSigning(git) }),
    conflicts,
  };
}
