import type { ChangedFile } from "@warden/protocol";
import { type Git, lines, run } from "../command/git.ts";
import { rangeOf, treeOf } from "../repository/commits.ts";
import { listChangedFiles, type Range } from "./diff.ts";
import { mergeTrees, withoutKeeping } from "./merge-trees.ts";

/** Work that no tip of its target has taken. */
export interface Unmerged {
  from: string;
  commits: number;
  files: ChangedFile[];
  /** The files in which it conflicts with the first tip. */
  conflicts: string[];
}

/**
 * Measures many branches with a few calls, and gives the results by their heads. It settles only the plain case: a line of
 * commits that leaves the target at the start of its range, in files that the target has not touched since. Any other is
 * left out, for `compareWithTarget` to look into.
 */
export async function surveyBranches(
  git: Git,
  ranges: Range[],
  tips: string[],
): Promise<Map<string, Unmerged>> {
  const graph = await run(
    git,
    ["rev-list", "--parents", "--stdin"],
    rangeOf(
      ranges.map(([, head]) => head),
      tips,
    ),
  );
  const parents = new Map(
    graph
      .split("\n")
      .map((line) => line.split(" "))
      .map(([id = "", ...rest]) => [id, rest]),
  );
  const plain = new Map<string, Unmerged>();
  for (const [from, head] of ranges) {
    const { start, commits } = followBack(parents, head);
    if (start === from) plain.set(head, { from, commits, files: [], conflicts: [] });
  }

  const files = await listChangedFiles(
    git,
    [...plain].map(([head, { from }]) => [from, head]),
  );
  const touched = new Map<string, Set<string>>();
  for (const [head, work] of plain) {
    work.files = files.get(head) ?? [];
    const theirs = touched.get(work.from) ?? (await listTouched(git, work.from, tips));
    touched.set(work.from, theirs);
    const overlaps = work.files.some(
      ({ path, renamed_from }) => theirs.has(path) || theirs.has(renamed_from ?? ""),
    );
    if (overlaps || work.files.length === 0) plain.delete(head);
  }

  // Work in other files can still conflict, as when it adds to a folder that the target has renamed.
  await withoutKeeping(git, async (trial) => {
    for (const [place, tip] of [...new Set(tips)].entries()) {
      const behind = [...plain].filter(([, { from }]) => from !== tip);
      const merged = await mergeTrees(
        trial,
        behind.map(([head]) => [tip, head]),
      );
      const own = await treeOf(git, tip);
      for (const [index, [head, work]] of behind.entries()) {
        const result = merged[index];
        if (!result || result.tree === own) plain.delete(head);
        else if (place === 0) work.conflicts = result.conflicts;
      }
    }
  });
  return plain;
}

/** `start` is the first commit that is not in `parents`. It is null if a merge or a root comes before that. */
function followBack(parents: Map<string, string[]>, head: string): { start: string | null; commits: number } {
  let [start, commits] = [head, 0];
  for (let next = parents.get(start); next !== undefined; next = parents.get(start), commits++) {
    const [parent, other] = next;
    if (parent === undefined || other !== undefined) return { start: null, commits };
    start = parent;
  }
  return { start, commits };
}

/** The files that any commit since `from` has changed, even if a later one has changed them back. */
async function listTouched(git: Git, from: string, tips: string[]): Promise<Set<string>> {
  const commits = await lines(git, ["rev-list", "--stdin"], [...tips, `^${from}`]);
  const args = [
    "diff-tree",
    "--stdin",
    "-r",
    "--root",
    "--no-commit-id",
    "--name-only",
    "--no-renames",
    "-z",
  ];
  const listing = await run(git, args, commits.map((commit) => `${commit}\n`).join(""));
  return new Set(listing.split("\0").filter(Boolean));
}
