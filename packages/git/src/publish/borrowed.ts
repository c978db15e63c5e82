import { type Git, lines, run } from "../command/git.ts";
import { type Commit, isAncestor, listCommits } from "../repository/commits.ts";
import { SNAPSHOT_SUBJECT } from "../repository/uncommitted.ts";

/** The tips of what a run has taken from the user's own branches since `start`, as by a merge or a rebase. */
export async function findBorrowed(git: Git, start: string, head: string): Promise<string[]> {
  const listing = await lines(git, [
    "rev-list",
    "--boundary",
    head,
    `^${start}`,
    "--not",
    "--exclude=warden/*",
    "--branches",
    "--",
  ]);
  const edges = listing.length === 0 ? [head] : listing.flatMap((line) => /^-(\w+)/.exec(line)?.[1] ?? []);
  const borrowed: string[] = [];
  for (const edge of edges) if (edge !== start && !(await isAncestor(git, edge, start))) borrowed.push(edge);
  return borrowed;
}

/** Of the `outgoing` commits, which `known` lack, names those that are the user's own. One of uncommitted files gives those. */
export async function describeUsersOwn(
  git: Git,
  outgoing: Commit[],
  { borrowed, known }: { borrowed: string[]; known: string[] },
): Promise<string[]> {
  const own = new Set((await listCommits(git, borrowed, known)).map(({ id }) => id));
  const named: string[] = [];
  for (const { id, subject } of outgoing) {
    // A rebase gives that commit a new id.
    if (subject === SNAPSHOT_SUBJECT) {
      const files = await run(git, ["diff-tree", "-r", "-z", "--name-only", "--no-commit-id", id, "--"]);
      named.unshift(...files.split("\0").flatMap((file) => (file ? `the uncommitted ${file}` : [])));
    } else if (own.has(id)) named.push(`${id.slice(0, 10)} ${subject}`);
  }
  return named;
}
