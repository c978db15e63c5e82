import { type Git, list, run } from "../command/git.ts";
import { isAncestor, treeOf } from "../repository/commits.ts";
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
}

const MAX_CANDIDATES = 20;

/** Whether the target has the work: merged, rebased or squashed, however much it has changed since. */
export async function compareWithTarget(git: Git, work: Work, target: string): Promise<Standing> {
  const { head, snapshot } = work;
  const [base] = await findMergeBases(git, target, head);
  if (base === undefined || base === head) return { isMerged: base === head, conflicts: [] };
  const from = snapshot !== null && (await isAncestor(git, base, snapshot)) ? snapshot : base;
  const paths = await list(git, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, head, "--"]);
  // Commits that cancel each other out change nothing anywhere, and are in no other branch for that.
  if (base === target || paths.length === 0) return { isMerged: false, conflicts: [] };

  return withoutKeeping(git, async (trial) => {
    const { tree, conflicts } = await mergeTree(trial, target, head, snapshot);
    if (tree === (await treeOf(git, target))) return { isMerged: true, conflicts: [] };
    for (const commit of await findLookalikes(git, { from, head, paths }, target)) {
      if ((await mergeTree(trial, commit, head, snapshot)).tree === (await treeOf(git, commit)))
        return { isMerged: true, conflicts: [] };
    }
    return { isMerged: false, conflicts };
  });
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
