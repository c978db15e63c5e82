import { ask, configEnv, type Git, lines, list, run } from "../command/git.ts";
import { identityOf } from "./identity.ts";

const SIGNING_DEADLINE_MS = 60_000;

/** Null when the revision names no commit. */
export function findCommit(git: Git, revision: string): Promise<string | null> {
  return ask(git, ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]);
}

/** The same for many revisions, with one call. */
export async function findCommits(git: Git, revisions: string[]): Promise<(string | null)[]> {
  const questions = revisions.map((revision) => `${revision}^{commit}`);
  const answers = await lines(git, ["cat-file", "--batch-check=%(objectname)"], questions);
  return answers.map((answer) => (answer.includes(" ") ? null : answer));
}

/** Those of the commits that are missing, or in the history of none of the tips. */
export async function findUnreachable(git: Git, commits: string[], tips: string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const present = new Set((await findCommits(git, commits)).filter((commit) => commit !== null));
  const range = [...present, ...tips.map((tip) => `^${tip}`)];
  const beyond = new Set(present.size === 0 ? [] : await lines(git, ["rev-list", "--stdin", "--"], range));
  return new Set(commits.filter((commit) => beyond.has(commit) || !present.has(commit)));
}

/** Where `head` leaves the history that the others have between them. Those that are missing do not count. */
export async function findForkPoint(git: Git, head: string, others: string[]): Promise<string | null> {
  const present = (await findCommits(git, [...new Set(others)])).filter((commit) => commit !== null);
  return present.length === 0 ? null : ask(git, ["merge-base", head, ...present]);
}

export interface Commit {
  id: string;
  subject: string;
  /** Its author, date and subject, which a rebase or a cherry-pick leaves as they are. */
  origin: string;
}

/** The commits that `tips` have and `known` lack, the oldest first. */
export async function listCommits(git: Git, tips: string[], known: string[]): Promise<Commit[]> {
  if (tips.length === 0) return [];
  const listing = [
    "rev-list",
    "--ignore-missing",
    "--topo-order",
    "--reverse",
    "--format=%H %at <%ae> %s",
    "--stdin",
  ];
  const output = await run(git, listing, rangeOf(tips, known));
  return [...output.matchAll(/^(\w{40,}) (\d* <[^>]*> (.*))$/gm)].map(
    ([, id = "", origin = "", subject = ""]) => ({ id, subject, origin }),
  );
}

/** For `--stdin`. */
export function rangeOf(tips: string[], known: string[]): string {
  return [...tips, ...known.map((commit) => `^${commit}`), ""].join("\n");
}

/** Those of the newest commits in a range that are no merges. */
export function readMessages(git: Git, from: string, head: string, limit: number): Promise<string[]> {
  return list(git, ["log", "-z", `-${limit}`, "--no-merges", "--format=%B", `${from}..${head}`, "--"]);
}

export function treeOf(git: Git, commit: string): Promise<string> {
  return run(git, ["rev-parse", "--verify", `${commit}^{tree}`]);
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await ask(git, ["merge-base", "--is-ancestor", ancestor, descendant])) !== null;
}

export async function countCommits(git: Git, base: string, head: string): Promise<number> {
  return Number(await run(git, ["rev-list", "--count", `${base}..${head}`, "--"]));
}

/** Makes a commit that no ref points to. It needs no identity or hook of the user's, and a key only to sign. */
export async function commitTree(
  git: Git,
  tree: string,
  parents: string[],
  message: string,
  { sign = false } = {},
): Promise<string> {
  const env = { ...git.env, ...configEnv(git.env, Object.entries(await identityOf(git))) };
  const signing = sign ? "--gpg-sign" : "--no-gpg-sign";
  const args = ["commit-tree", signing, ...parents.flatMap((parent) => ["-p", parent]), tree];
  // A program that signs may be waiting for a passphrase.
  const deadlineMs = sign ? SIGNING_DEADLINE_MS : git.deadlineMs;
  return run({ ...git, env, deadlineMs }, args, `${message.replaceAll("\0", "").trim()}\n`);
}
