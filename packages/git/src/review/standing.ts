import { type Git, list, run } from "../command/git.ts";
import { isAncestor, listCommits, treeOf } from "../repository/commits.ts";
import { patchIdOfRange, patchIdsOf } from "../repository/patch-ids.ts";
import { findMergeBases, mergeTree, mergeTrees, withoutKeeping } from "./merge-trees.ts";

export interface Work {
  head: string;
  /** A commit of the user's uncommitted files that the work was built on, and that is no part of it. */
  snapshot: string | null;
}

export interface Standing {
  isMerged: boolean;
  /** The files in which a merge would conflict. */
  conflicts: string[];
  /** The target has the work up to this commit, and what follows it only takes something back. */
  takenUpTo?: string;
}

const MAX_CANDIDATES = 20;

/** Whether the target has the work: merged, rebased or squashed, however much it has changed since. */
export async function compareWithTarget(git: Git, work: Work, target: string): Promise<Standing> {
  const { head, snapshot } = work;
  const [base] = await findMergeBases(git, target, head);
  if (base === undefined || base === head) return { isMerged: base === head, conflicts: [] };
  const from = snapshot !== null && (await isAncestor(git, base, snapshot)) ? snapshot : base;
  const paths = await list(git, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, head, "--"]);
  // Commits that cancel each other out change nothing anywhere, which does not make them merged.
  if (base === target || paths.length === 0) return { isMerged: false, conflicts: [] };

  return withoutKeeping(git, async (trial) => {
    const { tree, conflicts } = await mergeTree(trial, target, head, snapshot);
    const judge = async (commit: string): Promise<Standing> => {
      const takenUpTo = await findTakenBack(trial, { from, head }, commit);
      return takenUpTo === null
        ? { isMerged: true, conflicts: [] }
        : { isMerged: false, conflicts: [], takenUpTo };
    };
    if (tree === (await treeOf(git, target))) return judge(target);
    for (const commit of await findLookalikes(git, { from, head, paths }, target))
      if ((await mergeTree(trial, commit, head, snapshot)).tree === (await treeOf(git, commit)))
        return judge(commit);
    return { isMerged: false, conflicts };
  });
}

/**
 * For work whose merge into the target would change nothing. That is also so if the target took an earlier commit of it, and
 * a later one restores what that had changed. This gives such an earlier commit.
 */
export async function findTakenBack(
  git: Git,
  { from, head }: { from: string; head: string },
  target: string,
): Promise<string | null> {
  const tree = await treeOf(git, target);
  const earlier = (await listCommits(git, [head], [from, target])).slice(-MAX_CANDIDATES - 1, -1).reverse();
  for (const { id } of earlier) {
    const isTaken = (await mergeTree(git, target, id, from)).tree === tree;
    if (isTaken && (await mergeTree(git, target, head, id)).tree !== tree) return id;
  }
  return null;
}

/** The files in which each pair of commits conflicts. */
export async function findConflictsBetween(git: Git, pairs: [string, string][]): Promise<string[][]> {
  if (pairs.length === 0) return [];
  return (await withoutKeeping(git, (trial) => mergeTrees(trial, pairs))).map(({ conflicts }) => conflicts);
}

/** The refs of a branch, here and as last fetched from each remote, with their commits. The repository's own comes first. */
export async function findTips(git: Git, branch: string): Promise<Map<string, string>> {
  const format = "--format=%(refname:lstrip=2) %(objectname)";
  const listing = await run(git, [
    "for-each-ref",
    format,
    `refs/heads/${branch}`,
    `refs/remotes/*/${branch}`,
  ]);
  const entries = [...listing.matchAll(/^(\S+) (\w+)$/gm)].map(
    ([, name = "", id = ""]) => [name, id] as const,
  );
  return new Map(entries.filter(([name]) => name === branch || name.endsWith(`/${branch}`)));
}

/** The target's commits that make the same change as the whole work, or as one of its commits. */
async function findLookalikes(
  git: Git,
  { from, head, paths }: { from: string; head: string; paths: string[] },
  target: string,
): Promise<string[]> {
  const theirs = await patchIdsOf(git, [target], [head], paths);
  if (theirs.size === 0) return [];
  const ours = new Set([
    await patchIdOfRange(git, from, head),
    ...(await patchIdsOf(git, [head], [from])).values(),
  ]);
  return [...theirs].flatMap(([commit, patch]) => (ours.has(patch) ? commit : [])).slice(0, MAX_CANDIDATES);
}
