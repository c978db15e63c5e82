import { type Git, lines, list, run } from "../command/git.ts";
import { type Commit, isAncestor, listCommits } from "../repository/commits.ts";
import { SNAPSHOT_SUBJECT } from "../repository/uncommitted.ts";
import { listNewObjects } from "./objects.ts";

const USERS_BRANCHES = ["--exclude=warden/*", "--branches"];

/** The tips of what a run has taken from the user's own branches since `start`: by a merge, a rebase or a cherry-pick. */
export async function findBorrowed(git: Git, start: string, head: string): Promise<string[]> {
  const format = "--format=%m%H %at %ae %s";
  const listing = await lines(git, [
    "log",
    "--boundary",
    format,
    head,
    `^${start}`,
    "--not",
    ...USERS_BRANCHES,
    "--",
  ]);
  const edges = listing.length === 0 ? [head] : listing.flatMap((line) => /^-(\w+)/.exec(line)?.[1] ?? []);
  const borrowed: string[] = [];
  for (const edge of edges) if (edge !== start && !(await isAncestor(git, edge, start))) borrowed.push(edge);

  const origins = listing.flatMap((line) => /^[^-]\w+ (.*)/.exec(line)?.[1] ?? []);
  if (origins.length === 0) return borrowed;
  const since = origins.reduce((oldest, origin) => Math.min(oldest, Number.parseInt(origin, 10)), Infinity);
  const theirs = await lines(git, [
    "log",
    "--format=%H %at %ae %s",
    `--max-age=${since}`,
    ...USERS_BRANCHES,
    `^${head}`,
    "--",
  ]);
  const copied = theirs.flatMap((line) =>
    origins.includes(line.replace(/^\w+ /, "")) ? line.replace(/ .*/s, "") : [],
  );
  return [...borrowed, ...copied];
}

export interface Provenance {
  /** The tips of the user's commits that runs have built on or taken. */
  borrowed: string[];
  /** The commits that the runs themselves left are those of `head` that `from` lacks. */
  saved: { from: string; head: string } | null;
  /** The commit of the user's uncommitted files that the work began on, if it may have had one. */
  snapshot: string | null;
  /** Gives the commits that warden has landed on the branch, which are the work of runs too. */
  findLanded?(known: string[]): Promise<string[]>;
}

/** Names what is the user's own among the commits that `head` has and `known` lack, however it was rewritten on the way. */
export async function describeUsersOwn(
  git: Git,
  head: string,
  known: string[],
  { borrowed, saved, snapshot, findLanded }: Provenance,
): Promise<string[]> {
  const outgoing = await listCommits(git, [head], known);
  if (outgoing.length === 0) return [];
  const originsOf = async (tips: string[], others: string[]): Promise<Set<string>> =>
    new Set((await listCommits(git, tips, others)).map(({ origin }) => origin));
  const branches = await lines(git, ["rev-parse", ...USERS_BRANCHES]);
  const [taken, onBranches, made] = await Promise.all([
    originsOf(borrowed, known),
    originsOf(branches, known),
    originsOf(saved ? [saved.head] : [], saved ? [saved.from] : []),
  ]);
  const landed = new Set(await findLanded?.(known));
  // The user may have merged the runs' own commits into a branch.
  const isUsers = ({ id, origin }: Commit): boolean =>
    !landed.has(id) && (taken.has(origin) || (onBranches.has(origin) && !made.has(origin)));
  const snapshots = outgoing.filter(({ subject }) => subject === SNAPSHOT_SUBJECT).map(({ id }) => id);
  const files =
    snapshots.length > 0 ? await filesOf(git, snapshots) : await findFolded(git, head, known, snapshot);
  return [
    ...files.map((file) => `the uncommitted ${file}`),
    ...outgoing
      .filter((each) => isUsers(each) && !snapshots.includes(each.id))
      .map(({ id, subject }) => `${id.slice(0, 10)} ${subject}`),
  ];
}

async function filesOf(git: Git, commits: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const id of commits)
    files.push(...(await list(git, ["diff-tree", "-r", "-z", "--name-only", "--no-commit-id", id, "--"])));
  return files;
}

/** A run may have amended or squashed the commit of the uncommitted files. Each that it had, and that is still new, counts. */
async function findFolded(
  git: Git,
  head: string,
  known: string[],
  snapshot: string | null,
): Promise<string[]> {
  if (snapshot === null) return [];
  const subject = await run(git, ["log", "-1", "--ignore-missing", "--format=%s", snapshot, "--"]);
  if (subject !== SNAPSHOT_SUBJECT) return [];
  const pathsOf = async (tip: string, others: string[]): Promise<string[]> =>
    (await listNewObjects(git, tip, others)).flatMap(({ type, path }) => (type === "blob" ? path : []));
  const outgoing = new Set(await pathsOf(head, known));
  return (await pathsOf(snapshot, [...known, `${snapshot}^`])).filter((file) => outgoing.has(file));
}
