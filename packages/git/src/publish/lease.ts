import type { Git } from "../command/git.ts";
import { type Commit, listCommits } from "../repository/commits.ts";
import { patchIdsOf } from "../repository/patch-ids.ts";

interface Sides {
  commit: string;
  /** The commit of the remote's branch. */
  theirs: string;
  /** What warden has pushed there, or tried to. */
  pushed: string[];
  /** The commits of the target, which no push to the branch can lose. */
  safe: string[];
  /** The patch ids of the commits that others were seen to have pushed before. */
  others: string[];
}

/** Finds the commits of other people that a push would take off the remote's branch. One that was only rebased is not lost. */
export async function findOverwritten(
  git: Git,
  { commit, theirs, pushed, safe, others }: Sides,
): Promise<{ lost: Commit[]; others: string[] }> {
  const unseen = new Set((await listCommits(git, [theirs], [...pushed, ...safe])).map(({ id }) => id));
  if (unseen.size === 0 && others.length === 0) return { lost: [], others };
  const patches = await patchIdsOf(git, [theirs], safe);
  const foreign = new Set([...others, ...[...unseen].flatMap((id) => patches.get(id) ?? [])]);
  const kept = new Set((await patchIdsOf(git, [commit], [theirs])).values());
  const lost = (await listCommits(git, [theirs], [commit, ...safe])).filter(({ id }) => {
    const patch = patches.get(id);
    return patch === undefined ? unseen.has(id) : foreign.has(patch) && !kept.has(patch);
  });
  return { lost, others: [...foreign] };
}
