import path from "node:path";
import { readText } from "@warden/files";
import { type Git, list } from "../command/git.ts";
import { findCommit } from "../repository/commits.ts";
import { findBranch } from "../workspace/branch.ts";

/** A commit with work of the run's that HEAD may not reach. */
export interface Stray {
  commit: string;
  /** Completes "Merge ...". */
  what: string;
  /** A stash keeps its untracked files in a commit of their own. */
  untracked?: string | undefined;
}

interface LogEntry {
  commit: string;
  parents: string[];
  seconds: number;
  action: string;
}

/** Where an operation that was stopped midway keeps what it has yet to bring back. */
const SET_ASIDE = {
  "rebase-merge/orig-head": "the commits of an unfinished rebase",
  "rebase-apply/orig-head": "the commits of an unfinished rebase",
  "rebase-merge/autostash": "the changes that a rebase set aside",
  "rebase-apply/autostash": "the changes that a rebase set aside",
  MERGE_AUTOSTASH: "the changes that a merge set aside",
};

const CHECKOUT = /^checkout: moving from (\S+) to /;
const MADE_A_COMMIT = /^(commit|cherry-pick|revert|am|rebase)\b|: Merge made by/;
const COMMIT_ID = /^[0-9a-f]{40,}$/;
const STASH_RESET_WITHIN_S = 5;

export async function findStrays(git: Git, registration: string, branch: string): Promise<Stray[]> {
  const headLog = await readLog(git, "HEAD");
  return [
    ...(await findSetAside(registration)),
    ...(await findLeftBehind(git, headLog, branch)),
    ...(await findStashes(git, headLog, branch)),
  ];
}

async function findSetAside(registration: string): Promise<Stray[]> {
  const strays: Stray[] = [];
  for (const [file, what] of Object.entries(SET_ASIDE)) {
    const commit = await readText(path.join(registration, file));
    if (commit) strays.push({ commit, what });
  }
  return strays;
}

/** Commits that the agent made and then switched away from. A branch of its own that it deleted was given up. */
async function findLeftBehind(git: Git, headLog: LogEntry[], branch: string): Promise<Stray[]> {
  const strays: Stray[] = [];
  for (const [index, { action }] of headLog.entries()) {
    const from = CHECKOUT.exec(action)?.[1];
    const commit = headLog[index + 1]?.commit;
    if (from === undefined || commit === undefined || !wasMadeHere(commit, headLog)) continue;
    const tip = await findBranch(git, from);
    const isKept = tip === null ? from === branch || COMMIT_ID.test(from) : tip === commit;
    if (isKept) strays.push({ commit, what: `the commits left on ${from}` });
  }
  return strays;
}

/** All worktrees share one list of stashes, so it also holds the user's and those of other runs. */
async function findStashes(git: Git, headLog: LogEntry[], branch: string): Promise<Stray[]> {
  if ((await findCommit(git, "refs/stash")) === null) return [];
  return (await readLog(git, "refs/stash"))
    .filter((stash) => stashedOn(stash) === branch || wasStashedHere(stash, headLog))
    .map(({ commit, parents }) => ({ commit, what: "stashed changes", untracked: parents[2] }));
}

function stashedOn({ action }: LogEntry): string | undefined {
  return /^(?:WIP on|On) ([^:]+):/.exec(action)?.[1];
}

function wasStashedHere(stash: LogEntry, headLog: LogEntry[]): boolean {
  const [parent] = stash.parents;
  if (stashedOn(stash) === "(no branch)") return wasMadeHere(parent, headLog);
  // On a branch, `git stash` ends with a reset that shows in the log of the worktree that ran it.
  return headLog.some(({ action, commit, seconds }, index) => {
    if (action !== "reset: moving to HEAD" || commit !== parent) return false;
    if (Math.abs(seconds - stash.seconds) > STASH_RESET_WITHIN_S) return false;
    const checkout = headLog.slice(index).find((entry) => CHECKOUT.test(entry.action));
    return checkout?.action.endsWith(` to ${stashedOn(stash)}`);
  });
}

function wasMadeHere(commit: string | undefined, headLog: LogEntry[]): boolean {
  return headLog.some((entry) => entry.commit === commit && MADE_A_COMMIT.test(entry.action));
}

/** Newest first. */
async function readLog(git: Git, ref: string): Promise<LogEntry[]> {
  const args = ["log", "--walk-reflogs", "-z", "--date=unix", "--format=%H%n%P%n%gd%n%gs", ref, "--"];
  return (await list(git, args)).map((entry) => {
    const [commit = "", parents = "", selector = "", action = ""] = entry.split("\n");
    return { commit, parents: parents.split(" "), seconds: Number(/\{(\d+)\}/.exec(selector)?.[1]), action };
  });
}
