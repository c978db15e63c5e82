import type { Change, DiffStat } from "@warden/protocol";
import type { BranchState } from "../repos/workspaces/branch-state.ts";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import { changeIdOf } from "../runs/derived.ts";
import type { IssueOrigin } from "../runs/record.ts";

/** One branch as it is stored. What can be read from its runs, or from git, is not here. */
export interface ChangeRecord
  extends BranchState,
    Pick<Change, "id" | "repo" | "branch" | "target" | "runs"> {
  rev: number;
  updatedAt: string;
  /** As it was given, or else as its first saved work suggests. */
  title: string | null;
  hasGivenTitle?: true;
  /** Where the saved head leaves the target. */
  from: string;
  /** The commit of the user's uncommitted files that it was built on. */
  snapshot: string | null;
  /** The tips of the user's own commits in its history. */
  borrowed: string[];
  /** Some of its commits were made in a sandbox. */
  isSandboxed: boolean;
  /** What the user's commit hooks last said against it. It stands until they pass a later run's work. */
  objection: string | null;
  pushed: Pushed;
  /** As it was last seen. The first three are known from when it is opened. */
  pr: (Pick<PullRequest, "url" | "number" | "state"> & Partial<PullRequest>) | null;
  /** The numbers of the pull requests that its branch had before that one. */
  earlierPulls?: number[];
  /** Some commit of its pull request has had a check, so one that has none has not passed. */
  hasHadCi?: true;
  /** Set while its pull request is watched. */
  watch?: Watch | null;
  /** What was last asked for as to watching, which a follow-up keeps. */
  lastWatch?: { isWanted: boolean; land: boolean; at: string };
  /** How many of its runs the pull request tells of. */
  proposed: number;
  /** Set while it is in a landing queue. */
  landing?: Landing | null;
  /** The options of its last landing, which the next keeps. `runs` is how many runs it had then. */
  lastLanding?: Pick<Landing, "check" | "fix" | "squash" | "push" | "publishBase"> & { runs: number };
  /** Why its last landing or watch came to no merge. It stands until the tip moves or another run joins. */
  blocked?: { reason: string; detail: string; head: string | null } | null;
  /** It is only the branch of a trial, which no list shows. */
  isTrial?: true;
  /** Set once the work of an interactive run has been saved while that went on. */
  soFar?: SoFar;
  /** The commit of such work that was last squashed into a branch, and the commit that this made there. */
  squashed?: { commit: string; as: string };
  closed: Closed | null;
  /** Its branch has been deleted. */
  isPruned: boolean;
}

export interface SoFar {
  runId: string;
  /** When the turn ended whose work was last looked at. */
  turn: string | null;
  /** Why that could not be saved. */
  problem: string | null;
  /** The change's `head` is a save of this run. */
  isSaved: boolean;
  /** `merge` has taken that `head`. */
  isTaken: boolean;
  /** The latest save before it that was taken. */
  taken: string | null;
}

export type PullRequest = NonNullable<Change["pr"]>;

export interface Watch {
  /** It names the saved environment and the runs of this watch, and is never used again. */
  key: string;
  since: string;
  expiresAt: string;
  actor: string;
  umask: number;
  land: boolean;
  /** The issue whose run began it, and which can end it. */
  issue?: { number: number } & Pick<IssueOrigin, "label" | "seenThrough">;
  maxRounds: number;
  /** How many runs the change had when the watch began. */
  earlierRuns: number;
  /** How often in a row its next run or push has been refused. */
  refusals: number;
  /** What it is waiting for, where the pull request's state does not tell. */
  waitsFor: string | null;
}

interface Pushed {
  commit: string | null;
  /** Stored before a push, which may get through although the daemon dies. */
  attempted: string | null;
  /** The patch ids of the commits that others have pushed to the branch. */
  foreignPatches: string[];
}

export interface Landing {
  /** It names the saved environment and the runs of this landing, and is never used again. */
  key: string;
  /** Orders the queue, also within one millisecond. */
  position: string;
  queuedAt: string;
  actor: string;
  umask: number;
  target: string;
  check: string | null;
  fix: number;
  squash: boolean;
  push: boolean;
  publishBase: boolean;
  force: boolean;
  /** The start of the only tip that may land. The queue's own mending moves it on. Without it, the queue follows the branch. */
  reviewed?: string;
  /** How often it has been handed back to its agent. */
  rounds: number;
  /** How many candidates have been made. */
  tries: number;
  candidate: Candidate | null;
  /** What has stood in its way since then, and may pass. */
  trouble: { since: number; text: string } | null;
}

/** The change's `head` put on the target's commit `onto`. */
export interface Candidate {
  head: string;
  onto: string;
  /** Null if the two conflict. */
  commit: string | null;
  conflicts: string[];
}

export interface Closed {
  /** git showed this in the change's own repository, so it ends when git no longer does. */
  isObserved?: boolean;
  /** What went wrong after it was landed. */
  warning?: string;
  state: "merged" | "discarded";
  /** Its tip at the time. A branch that moves on from there is open again. */
  head: string | null;
  commits: number;
  stat: DiffStat;
  /** The commit with which `merge` took it, and the branch that has that. */
  mergedAs?: { commit: string; branch: string | null };
  /** A commit of the target that has its work, where neither that commit nor its head is in the target's history. */
  foundIn?: string;
}

export const NO_STAT: DiffStat = { files: 0, added: 0, deleted: 0 };

/** The runs that have joined a change since its watch began. */
export function runsUnder({ runs: ids }: ChangeRecord, { earlierRuns }: Watch, runs: GitRun[]): GitRun[] {
  return runs.filter(({ id }) => ids.indexOf(id) >= earlierRuns);
}

export function roundsOf(change: ChangeRecord, watch: Watch, runs: GitRun[]): number {
  return runsUnder(change, watch, runs).filter(
    ({ trigger, command }) => trigger === "watch" && command === null,
  ).length;
}

/** The change that a run begins. */
export function newChange({ git, internal, created_at }: GitRun): ChangeRecord {
  return {
    id: changeIdOf(git),
    rev: 0,
    repo: git.repo,
    branch: git.branch,
    target: git.base_branch,
    runs: [],
    updatedAt: created_at,
    title: null,
    from: git.base,
    snapshot: internal.asked.options.include_dirty ? git.base : null,
    borrowed: [git.base],
    isSandboxed: false,
    head: null,
    savedBy: null,
    copied: [],
    conflicts: [],
    rebase: null,
    objection: null,
    pushed: { commit: null, attempted: null, foreignPatches: [] },
    pr: null,
    proposed: 0,
    closed: null,
    isPruned: false,
    isTrial: internal.delivery.isTrial,
  };
}

/** A run that joins a change opens it again. */
export function withRun(change: ChangeRecord, run: GitRun): ChangeRecord {
  return {
    ...change,
    runs: [...change.runs, run.id],
    updatedAt: run.created_at,
    isSandboxed: change.isSandboxed || run.sandboxed,
    closed: null,
    isPruned: false,
  };
}
