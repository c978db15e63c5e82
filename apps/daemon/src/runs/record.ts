import type { ProcessIdentity } from "@warden/processes";
import type { ClosedState, EventOf, Project, Reason, Run, RunEventData, RunSpec } from "@warden/protocol";
import type { Attachment, CheckProgress, PlanProgress, Switched, Usage } from "@warden/run-folder";
import type { ProjectFile } from "@warden/settings";
import type { Store } from "@warden/store";
import type { EventsChecksum, FeedItem, StateChange } from "./history.ts";
import type { Lineage } from "./lineage.ts";

/** A run as it is stored. Records are never changed in place, so one can be compared by identity. */
export interface RunRecord
  extends Omit<Run, "change_id" | "land" | "landing" | "check" | "after" | "issue" | "allow_hosts"> {
  /** Absent until its check has run. */
  check?: Run["check"];
  /** Only a run that has dependencies has this. */
  after?: string[];
  /** Only a run that is for an issue has this. */
  issue?: Run["issue"];
  /** Runs of format 1 lack this. */
  allow_hosts?: string[];
  internal: Internal;
}

/** What the daemon must remember of a run, and shows to no one. */
export interface Internal {
  rev: number;
  /** Orders runs by creation, also within one millisecond. */
  position: string;
  idempotency: Idempotency | null;
  /** Set if a schedule made it. */
  firing?: Firing;
  /** Set if it was started from an issue. Its follow-ups do not have this. */
  issue?: IssueOrigin;
  /** An agent's program, as found on its caller's PATH. */
  binary: string | null;
  /** What follows the program in its agent's `command`. */
  commandArgs?: string[];
  /** What its harness last gave as the cost of the whole conversation, which may span several runs. */
  conversationUsd?: number;
  /** Its agent's `args`, and then those of `--agent-arg`. */
  userArgs?: string[];
  attachments?: Attachment[];
  /** Set if it was dispatched with `--plan`. */
  plan?: PlanProgress;
  /** Its agent's instructions, as they were at dispatch. */
  instructions?: string;
  /** An attempt has opened the conversation, so `session_id` is this run's own and has its prompt. */
  hasConversed?: true;
  /** What its latest attempt has learnt of its agent's allowance. */
  usage?: Usage;
  /** The agents that may take it over at a usage limit, in order, as they were planned at dispatch. */
  fallbacks?: Fallback[];
  /** How often a usage limit has sent it back to the queue. */
  limitsReached?: number;
  /** Set once a fallback has taken it over. */
  takenOver?: TakenOver;
  /** Set if a run dispatched it. */
  lineage?: Lineage;
  /** It would run commands that the agent which dispatched it could not have run unasked. */
  needsApproval?: true;
  /** What its dependencies left for it. It is set once all of them are done, and until then the run waits. */
  handovers?: Handover[];
  /** Set if its prompt hands over what was found on its pull request. */
  feedback?: HandedFeedback;
  /** Set if text from a forge reaches it: the variables that the host uses for it, and that its work is not given. */
  withheld?: string[];
  umask: number;
  asked: Asked;
  /** Set along with `git`. */
  delivery: Delivery | null;
  /** Set if its work is to be checked. */
  check?: CheckPlan;
  /** Absent until an attempt has come to the check. */
  checkProgress?: CheckProgress;
  /** Where in its workspace the run works. */
  subdirectory: string;
  /** The boot in which the attempt was to start. */
  bootId: string | null;
  /** The attempt's top process. */
  process: ProcessIdentity | null;
  attemptStartedAt: string | null;
  /** The attempt does not start before this time. */
  notBefore: string | null;
  /** Why the attempt cannot be launched. */
  launchError: string | null;
  stop: StopOrder | null;
  /** Set from a `takeover` or `handback` until the attempt that it ends is over. */
  switchOrder?: SwitchOrder | null;
  /** Set from then until the model has heard something. */
  switched?: Switched | null;
  /** While `finishing`: how the run will close. */
  ending: Ending | null;
  /** How many times it has restarted since it last ran stably. */
  restarts: number;
  earlier: EarlierAttempts;
  /** For each UTC day on which it spent: the cost that it had reached by the end. */
  costByDay?: Record<string, number>;
  /** The latest changes of state, from which the run's events can be caught up. */
  history: StateChange[];
  /**
   * The checksum of its event file at the end of its latest attempt, or at its close. Early records of format 1 lack
   * it.
   */
  events?: EventsChecksum;
  /** The events that it gained after it closed. */
  lateEvents?: ({ time: string } & EventOf<RunEventData, "delivery" | "verdict">)[];
}

export const AGENT_INTERNALS = [
  "binary",
  "commandArgs",
  "userArgs",
  "instructions",
  "withheld",
  "asked",
] as const;

/** All of a run's record that follows from which agent has it. */
export interface AgentFields
  extends Pick<Run, "agent" | "harness" | "model" | "permissions" | "allow" | "max_usd"> {
  internal: Pick<Internal, (typeof AGENT_INTERNALS)[number]>;
}

export type Fallback =
  | { agent: string; fields: AgentFields; warnings: string[] }
  /** A dispatch to that agent would have been refused, for this reason. */
  | { agent: string; refusal: string };

export interface TakenOver {
  /** The agent that had the run before. */
  from: Pick<Run, "agent" | "harness">;
  /** The place among its fallbacks of the one that has it now. */
  fallback: number;
  /** The first attempt that is the fallback's. */
  attempt: number;
  /** What the earlier agent had spent. */
  costUsd: number;
}

/** What one dependency leaves for the runs that come after it. */
export interface Handover {
  /** The last run of its change, or the dependency itself if it has no branch. */
  runId: string;
  /** The commit to start from. Null if it has no branch. */
  commit: string | null;
  /** The commit is one of the target's, because the dependency is merged or added nothing. */
  isOnTarget: boolean;
}

/** It is stored in the run's record, so that no crash can leave an item handed over and not known to be. */
export interface HandedFeedback {
  keys: string[];
  /** As in "the failed check tests and 2 comments". */
  about: string;
}

/** The rest of its dispatch, for `continue` and `retry`. */
export interface Asked {
  options: Omit<RunSpec, "prompt" | "command" | "name" | "env" | "repo" | "cwd">;
  /** Their values are never stored. */
  envNames: string[];
}

/** How its work is checked, as settled at dispatch. */
export interface CheckPlan {
  command: string;
  /** How often a failure may go back to the agent. */
  fix: number;
}

/** How its workspace is made and its work delivered, as settled at dispatch. */
export interface Delivery extends Pick<Project, "setup" | "copy" | "forge" | "pr"> {
  push: boolean;
  /** Its `.warden.yaml`. The runs that build on its work have this, and not what that work has made of the file. */
  file?: ProjectFile;
  /** Its pull request is watched from when it ends. */
  watch?: boolean;
  /** Its change is merged if it succeeds: by the forge if it is watched, or else by the landing queue. */
  land?: boolean;
  /** It checks a commit for the landing queue. Nothing that it makes is saved, and its branch goes when it ends. */
  isTrial?: true;
  /** Its base is the newest commit of the remote's `base_branch`. */
  followsRemote: boolean;
  /** Its URL came with a credential of its own, which is kept for the mirror. */
  hasCredential: boolean;
  /** The branch's commit when its first workspace was made. Format 1 has it only for a follow-up. */
  earlierHead: string | null;
  /** Its base merged with the work of its dependencies, and the files that have conflict markers there. */
  joined?: { commit: string; conflicts: string[] };
  /** The run whose ignored files that workspace was given. */
  filesFrom?: string | null;
  /** The commit that it left, and where that leaves the target. */
  saved?: { head: string; from: string };
  /** The paths that its workspace keeps out of commits. */
  copied: string[];
  /** While `finishing`: only the clearing away is left. */
  isDone?: true;
  /** In format 1 alone: the commit with which `merge` took its work. */
  mergedAs?: string;
}

/** The tick that made a run. It is stored in the run's record, so that no crash can leave one without the other. */
export interface Firing {
  scheduleId: string;
  /** Counts from 1. */
  number: number;
  /** Null if someone fired the schedule by hand. */
  tick: number | null;
}

/** How a run came from its issue. It is stored in the run's record, so that no crash can leave one without the other. */
export interface IssueOrigin {
  /** It names the issue through any renaming of its repository. */
  key: string;
  /** Null if someone asked for the run with `--issue`. */
  label: string | null;
  /** The id of the issue's last event when it was read. The run answers each labelling up to that one. */
  seenThrough: number;
  /** It is in the comment that gives the outcome. No one else can know it before that, and so fake the comment. */
  mark: string;
  /** Why warden cancelled the run, or did not propose its work. */
  withdrawn?: string;
  /** How often warden has begun to deliver it again while the forge answered. */
  redeliveries?: number;
  /** The issue has its comment, or is to get none. */
  isDone?: true;
}

export interface Idempotency {
  /** A hash of the key. */
  key: string;
  /** A hash of the request. */
  request: string;
}

interface EarlierAttempts {
  costUsd: number | null;
  ms: number;
  denials: number;
}

export interface Ending {
  state: ClosedState;
  reason: Reason | null;
  detail: string | null;
  actor: string;
  at: string;
}

/**
 * An order to stop a run. It is stored before the first signal, so that the next daemon carries on if this one dies.
 */
export interface StopOrder extends Ending {
  graceMs: number;
}

/** An order to go on in a terminal, or out of one. Like a `StopOrder`, it is stored before the first signal. */
export interface SwitchOrder extends Switched {
  interactive: boolean;
  actor: string;
}

export type RunStore = Store<RunRecord, FeedItem>;
