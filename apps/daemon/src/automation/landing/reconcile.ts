import { countOf } from "@warden/base";
import { isClosed } from "@warden/protocol";
import type { LandingChange } from "../../changes/landings.ts";
import type { Landing } from "../../changes/record.ts";
import { describeUnresolved, isUnfinished } from "../../changes/state.ts";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { LoopFacts, StartRun } from "../controller.ts";

/** How the change stands whose turn it is. */
export interface Turn {
  change: LandingChange;
  latest: GitRun;
  /** The run that checks the present candidate, and the one that mends it in the next round, if those have been started. */
  trial: RunRecord | null;
  nextRound: RunRecord | null;
  hasAgent: boolean;
  /** What is left of its cap. Null if it has none. */
  leftUsd: number | null;
  /** Null while one of its runs is open, when git is not asked. `fault` says why git could not tell. */
  ground: Ground | { fault: string } | null;
}

export interface Ground {
  head: string | null;
  /** The target's present commit. */
  onto: string | null;
  /** The target has the candidate. */
  isLanded: boolean;
  /** A check of one of its runs speaks against `head`. */
  isRed: boolean;
}

export type Problem =
  | { kind: "conflict"; files: string[] }
  | { kind: "check_failed"; runId: string }
  | { kind: "unresolved_conflict"; what: string };

export type Start = StartRun & { change: LandingChange } & (
    | { commit: string }
    | { problem: Problem; leftUsd: number | null }
  );

export type Action = { change: LandingChange } & (
  | { kind: "save"; fields: Partial<Landing> }
  | { kind: "prepare"; head: string; onto: string }
  | { kind: "advance" | "merged"; onto: string; commit: string }
  | { kind: "cancel"; run: RunRecord }
  | { kind: "block"; reason: string; detail: string }
  | { kind: "drop" }
);

/** A target that has moved this often under one change will go on moving. */
export const MAX_TRIES = 30;
/** How long a remote may be out of reach, or the user in the middle of a merge, before the queue goes on. */
export const PATIENCE_MS = 10 * 60_000;
/** A shell exits with these when it cannot find or start a program. */
const NOT_RUN = [126, 127];

export const trialStep = ({ tries }: Landing): string => `trial-${tries}`;
export const roundStep = ({ rounds }: Landing): string => `round-${rounds + 1}`;

/** The next step for the change whose turn it is. Each step is stored before the one after it, so any can be repeated. */
export function reconcile(turn: Turn | null, facts: Pick<LoopFacts, "now" | "refusals">): (Start | Action)[] {
  const step = turn && nextStep(turn, facts);
  return step ? [step] : [];
}

function nextStep(turn: Turn, { now, refusals }: Pick<LoopFacts, "now" | "refusals">): Start | Action | null {
  const { change, latest, trial, nextRound, ground } = turn;
  const { id, landing } = change;
  const { candidate, trouble, target } = landing;
  const save = (fields: Partial<Landing>): Action => ({ kind: "save", change, fields });

  if (nextRound) return save({ rounds: landing.rounds + 1, tries: landing.tries + 1, candidate: null });
  if (trial?.state === "interrupted") return { kind: "cancel", change, run: trial };
  if (change.closed?.state === "discarded") return { kind: "drop", change };
  if (ground === null) return null;
  const [refusal] = refusals.values();
  if (refusal) return block(change, "not_started", `a run for its landing was refused: ${refusal}`);
  if (trouble && now - trouble.since > PATIENCE_MS)
    return block(change, "stuck", `it could not go on, since ${trouble.text}`);
  if ("fault" in ground)
    return trouble?.text === ground.fault
      ? null
      : save({ trouble: { since: trouble?.since ?? now, text: ground.fault } });

  const { head, onto, isLanded } = ground;
  if (isLanded && candidate?.commit)
    return { kind: "merged", change, onto: candidate.onto, commit: candidate.commit };
  if (change.closed) return { kind: "drop", change };
  if (onto === null) return block(change, "no_target", `its target ${target} does not exist`);
  if (latest.started_at === null && change.head === null)
    return block(
      change,
      latest.reason ?? "cancelled",
      "its run never started",
      `\`warden retry ${id} --land\` tries again`,
    );
  if (head === null) return block(change, "no_branch", `its branch ${change.branch} is gone`, "put it back");
  if (latest.git.workspace !== null && latest.git.head === null)
    return block(change, "delivery_failed", `its work is not saved: ${latest.git.error}`);

  const unresolved = landing.force ? null : describeUnresolved(change, { head });
  const isOurs = latest.trigger === "landing" && landing.rounds > 0;
  const isForgiven =
    latest.reason === "check_failed" ||
    latest.reason === "unresolved_conflict" ||
    (!isOurs && (landing.force || head !== change.head));
  if (isUnfinished(latest) && !isForgiven) {
    const what = `its run ${latest.id} ${latest.state === "cancelled" ? "was cancelled" : `failed: ${latest.detail}`}`;
    return block(
      change,
      latest.state === "cancelled" ? "cancelled" : (latest.reason ?? "failed"),
      what,
      `\`warden continue ${id} --land ${latest.command ? "-- COMMAND" : "PROMPT"}\` goes on with it, and \`warden land --force ${id}\` takes it as it is`,
    );
  }
  const { reviewed } = landing;
  if (reviewed !== undefined && !head.startsWith(reviewed)) {
    // A yes to a landing covers the queue's own mending of that commit, and nothing before or after the round.
    const isMended =
      isOurs && latest.git.head === head && latest.internal.delivery.earlierHead?.startsWith(reviewed);
    if (isMended) return save({ reviewed: head });
    return block(
      change,
      "moved",
      "its branch has moved since it was reviewed",
      `read \`warden diff ${id}\`, and land it again`,
    );
  }
  const isRed = latest.reason === "check_failed" || ground.isRed;
  if (isRed && landing.check === null && !landing.force)
    return block(
      change,
      "check_failed",
      "its check has not passed",
      `\`warden land ${id} --check COMMAND\` checks it again, and --force takes it as it is`,
    );
  if (unresolved) return handBack(turn, { kind: "unresolved_conflict", what: unresolved });
  if (head === change.from) return { kind: "drop", change };

  const wasInterrupted =
    trial?.state === "cancelled" &&
    trial.internal.history.some(({ data }) => "state" in data && data.state === "interrupted");
  if (candidate?.head !== head || candidate.onto !== onto || wasInterrupted) {
    if (landing.tries < MAX_TRIES) return { kind: "prepare", change, head, onto };
    return block(
      change,
      "target_moving",
      `${target} moved each of the ${MAX_TRIES} times that it was about to land`,
    );
  }
  const { commit } = candidate;
  if (commit === null) return handBack(turn, { kind: "conflict", files: candidate.conflicts });

  // Its own run's check does not count here, since that saw ignored files that no one else will have.
  if (landing.check === null || trial?.state === "succeeded")
    return { kind: "advance", change, onto, commit };
  if (trial === null) return { kind: "start", owner: landing.key, step: trialStep(landing), change, commit };
  if (!isClosed(trial.state)) return null;
  if (trial.reason === "exit_code" && !NOT_RUN.includes(trial.exit_code ?? 0))
    return handBack(turn, { kind: "check_failed", runId: trial.id });
  const hint =
    trial.reason === "exit_code"
      ? "; it runs in a fresh checkout, which a project's --setup can prepare"
      : "";
  return block(
    change,
    "check_error",
    `its check did not run to its end: ${trial.detail}${hint}; see \`warden logs ${trial.id}\``,
  );
}

/** Starts the next round of mending, within the change's bounds. */
function handBack({ change, hasAgent, leftUsd }: Turn, problem: Problem): Start | Action {
  const { id, landing } = change;
  const { rounds, fix, target } = landing;
  const isSpent = leftUsd !== null && leftUsd <= 0;
  if (hasAgent && rounds < fix && !isSpent)
    return { kind: "start", owner: landing.key, step: roundStep(landing), change, problem, leftUsd };

  const what =
    problem.kind === "conflict"
      ? `it conflicts with ${target} in ${listFiles(problem.files)}`
      : problem.kind === "check_failed"
        ? `its check fails on ${target}, as \`warden logs ${problem.runId}\` shows`
        : problem.what;
  const again = hasAgent
    ? `\`warden continue ${id} --land PROMPT\` tries again`
    : `mend it with \`warden continue ${id} --land -- COMMAND\``;
  if (hasAgent && rounds < fix)
    return block(change, "budget_exceeded", `${what}, and its cap is spent`, again);
  return block(
    change,
    problem.kind,
    rounds > 0 ? `${what}, after ${countOf(rounds, "round")} of mending` : what,
    again,
  );
}

function block(
  change: LandingChange,
  reason: string,
  what: string,
  nextStep = `\`warden land ${change.id}\` tries again`,
): Action {
  return { kind: "block", change, reason, detail: `${what}; ${nextStep}` };
}
