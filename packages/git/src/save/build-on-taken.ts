import { isAncestor, treeOf } from "../repository/commits.ts";
import { type Checkout, commitAs, type Signature } from "./checkout.ts";
import type { Reading } from "./reading.ts";
import { isOnlyOnBranch } from "./transfer.ts";

/** What has been saved of a run while it went on. Its workspace knows nothing of these commits. */
export interface EarlierSave {
  /** The last one. The next save takes its place, unless someone has taken it. */
  commit: string;
  /** The latest that was merged or pushed. */
  taken: string | null;
}

/**
 * Gives the commit for the run's branch: the checkout's files, with what was taken before in its history. Without that
 * history, a second merge would conflict with the first. The source must have the checkout's commit.
 */
export async function buildOnTaken(
  reading: Reading,
  checkout: Checkout,
  earlier: EarlierSave | undefined,
  signature: Signature,
): Promise<{ head: string; taken: string | null }> {
  const { source, workspace } = reading;
  const { git } = source;
  const { commit, tree } = checkout;
  if (!earlier) return { head: commit, taken: null };
  // The user may have merged or pushed the branch by hand.
  const isUnused = await isOnlyOnBranch(source, `refs/heads/${workspace.branch}`, earlier.commit, []);
  const taken = isUnused ? earlier.taken : earlier.commit;
  if (taken === null || (await isAncestor(git, taken, commit))) return { head: commit, taken };

  const parents = [taken];
  for (const parent of checkout.parents) if (!(await isAncestor(git, parent, taken))) parents.push(parent);
  const isSame = parents.length === 1 && tree === (await treeOf(git, taken));
  return { head: isSame ? taken : await commitAs(reading, { git }, tree, parents, signature), taken };
}
