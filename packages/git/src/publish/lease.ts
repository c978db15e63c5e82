import { type Git, lines } from "../command/git.ts";
import { type Commit, listCommits, treeOf } from "../repository/commits.ts";
import { patchIdsOf } from "../repository/patch-ids.ts";
import { findMergeBases, mergeTree } from "../review/merge-trees.ts";

interface Sides {
  commit: string;
  /** The commit of the remote's branch. */
  theirs: string;
  /** What warden has pushed there, or tried to. */
  pushed: string[];
  /** The commits of the target, which no push to the branch can lose. */
  safe: string[];
  /** The patch ids of the commits that others were seen to have pushed before. */
  foreignPatches: string[];
}

/** Finds the commits of other people that a push would take off the remote's branch. One that was only rebased is not lost. */
export async function findOverwritten(
  git: Git,
  { commit, theirs, pushed, safe, foreignPatches }: Sides,
): Promise<{ lost: Commit[]; foreignPatches: string[] }> {
  const unseen = new Set((await listCommits(git, [theirs], [...pushed, ...safe])).map(({ id }) => id));
  if (unseen.size === 0 && foreignPatches.length === 0) return { lost: [], foreignPatches };
  const patches = await patchIdsOf(git, [theirs], safe);
  const foreign = new Set([...foreignPatches, ...[...unseen].flatMap((id) => patches.get(id) ?? [])]);
  const kept = new Set((await patchIdsOf(git, [commit], [theirs])).values());
  const lost: Commit[] = [];
  for (const dropped of await listCommits(git, [theirs], [commit, ...safe])) {
    const patch = patches.get(dropped.id);
    const isLost =
      patch === undefined
        ? unseen.has(dropped.id) && !(await isPlainMerge(git, dropped.id))
        : foreign.has(patch) && !kept.has(patch);
    if (isLost) lost.push(dropped);
  }
  return { lost, foreignPatches: [...foreign] };
}

/** A merge that git could make by itself, as a forge's "Update branch" does, holds no one's work. */
async function isPlainMerge(git: Git, commit: string): Promise<boolean> {
  const [first, second, third] = await lines(git, ["rev-parse", `${commit}^@`]);
  if (!first || !second || third || (await findMergeBases(git, first, second)).length === 0) return false;
  return (await mergeTree(git, first, second)).tree === (await treeOf(git, commit));
}
