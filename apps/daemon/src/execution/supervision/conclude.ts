import { constants } from "node:os";
import { countOf, formatDuration } from "@warden/base";
import type { Reason } from "@warden/protocol";
import {
  FOR_SWITCH,
  OUTPUT_LOST_DETAIL,
  OUTPUT_LOST_EXIT_CODE,
  outputLimitDetail,
  type RunnerOutcome,
} from "@warden/run-folder";
import { withCheckCutOff, withProgress, withWorkLost } from "../../runs/check-progress.ts";
import { WARDEN } from "../../runs/history.ts";
import type { Ending, RunRecord } from "../../runs/record.ts";
import { noteStatus } from "../../runs/runner-status.ts";
import { amend, enter, nextAttempt } from "../../runs/transitions.ts";
import { requeuesAtUsageLimit } from "../../runs/usage-limit.ts";
import type { Context, Gone, Observation } from "./observation.ts";
import { notEarlier, noteRunning } from "./progress.ts";
import { beginSwitch, switchAfter } from "./switch-mode.ts";

/** The failures that another attempt might not repeat. A limit would only be reached again. */
const CRASHES = new Set<Reason>(["exit_code", "provider_error", "harness_error", "stalled", "out_of_memory"]);
const LOST_OUTPUT = "some of its output could not be written";
const STABLE_STRETCH_MS = 60_000;
const FIRST_BACK_OFF_MS = 1000;
const MAX_BACK_OFF_MS = 60_000;

/** What becomes of a run whose attempt is proven over. */
export function conclude(
  before: RunRecord,
  gone: Gone,
  observation: Observation,
  context: Context,
): RunRecord {
  const started = gone.start ? noteRunning(before, gone.start, observation, context) : before;
  const at = new Date(notEarlier(gone.exit?.at ?? context.now, started.state_since));
  const outcome = outcomeOf(gone, observation);
  // The runner's own count comes first, since it leaves out the time for which the machine was asleep or off.
  const { attemptStartedAt } = started.internal;
  const ranMs =
    observation.runner?.status?.ranMs ??
    (gone.exit && attemptStartedAt ? at.getTime() - Date.parse(attemptStartedAt) : 0);
  const noted = noteUnsynced(
    noteLoss(withCheckCutOff(noteStatus(started, observation)), gone),
    gone,
    observation,
    context,
  );
  const record = closeAttempt(noted, outcome, ranMs);

  const status = observation.runner?.status ?? null;
  const order = switchAfter(before, gone, status);
  if (order) {
    const told = hasLostOutput(gone, observation) ? warn(record, LOST_OUTPUT) : record;
    return beginSwitch(told, order, status, context.now, context.bootId);
  }
  const ordered = orderedEnding(record, gone, outcome, at);
  if (hasLostOutput(gone, observation)) {
    if (ordered?.state !== "cancelled")
      return beginFinishing(record, failure("output_lost", OUTPUT_LOST_DETAIL, at), context);
    return beginFinishing(warn(record, LOST_OUTPUT), ordered, context);
  }
  if (ordered && awaitsCheck(record, ordered)) return beginCheck(record, ordered, context);
  const ending = ordered ?? ownEnding(record, gone, observation, context, at);
  if (ending) return beginFinishing(record, ending, context);
  if (outcome && !outcome.failure) return beginFinishing(record, success(at), context);
  const isAtLimit = outcome?.failure?.reason === "provider_error" && observation.runner?.status?.usage?.limit;
  if (isAtLimit && requeuesAtUsageLimit(record)) return requeue(record, context);

  const isCrash = !outcome?.failure || CRASHES.has(outcome.failure.reason);
  const what = outcome?.failure?.detail ?? gone.runtimeFailure?.detail ?? describeLoss(record, context);
  if (record.keep_alive && isCrash) return restart(record, what, attemptStartedAt, at, context);
  if (outcome?.failure) return beginFinishing(record, failure(outcome.failure.reason, what, at), context);
  const detail = `${what}; go on with \`warden resume ${record.id}\`, or close it with \`warden cancel ${record.id}\``;
  return enter(record, "interrupted", { time: context.now.toISOString() }, { detail });
}

export function beginFinishing(record: RunRecord, ending: Ending, { now }: Pick<Context, "now">): RunRecord {
  const { state, reason, detail, actor, at } = ending;
  const internal = { ending: { state, reason, detail, actor, at }, stop: null };
  return enter(record, "finishing", { time: now.toISOString(), actor }, { internal });
}

/** Only `finish` orders a run to succeed, and a run that has a check must pass that first. */
export function awaitsCheck({ internal }: RunRecord, order: Ending): boolean {
  return order.state === "succeeded" && internal.check !== undefined;
}

/** The stop has ended the runner too, so the check gets an attempt of its own. A run that holds a slot keeps it. */
export function beginCheck(record: RunRecord, { actor }: Ending, { now, bootId }: Context): RunRecord {
  const next = amend(withProgress(record, { stage: "check" }), { internal: { stop: null } });
  if (record.state === "queued") return next;
  const cause = { time: now.toISOString(), actor };
  return record.state === "interrupted"
    ? enter(nextAttempt(next, null), "queued", cause)
    : enter(nextAttempt(next, null), "starting", cause, { internal: { bootId } });
}

/** In the queue it holds no slot, and goes to a fallback or waits for the reset like any other run of its agent. */
function requeue(record: RunRecord, { now }: Context): RunRecord {
  const detail = `${record.agent} reached its usage limit`;
  const internal = { limitsReached: (record.internal.limitsReached ?? 0) + 1 };
  return enter(nextAttempt(record, null), "queued", { time: now.toISOString() }, { detail, internal });
}

function failure(reason: Reason, detail: string, at: Date): Ending {
  return { state: "failed", reason, detail, actor: WARDEN, at: at.toISOString() };
}

export function cancellation(actor: string, at: Date): Ending {
  return {
    state: "cancelled",
    reason: "operator",
    detail: `cancelled by ${actor}`,
    actor,
    at: at.toISOString(),
  };
}

export function success(at: Date): Ending {
  return { state: "succeeded", reason: null, detail: null, actor: WARDEN, at: at.toISOString() };
}

/** Null if the attempt left no record of how its work ended. */
function outcomeOf({ exit, runtimeFailure }: Gone, { runner }: Observation): RunnerOutcome | null {
  if (runtimeFailure) {
    const { reason, detail } = runtimeFailure;
    const exitCode = runner?.status?.outcome?.exitCode ?? exit?.code ?? null;
    return reason && { exitCode, failure: { reason, detail } };
  }
  if (runner?.status?.outcome) return runner.status.outcome;
  if (!exit) return null;
  if (!runner) return { exitCode: exit.code, failure: exit.code === 0 ? null : exitFailure(exit.code) };
  if (exit.code === 0 || exit.code === OUTPUT_LOST_EXIT_CODE || exit.code > 128) return null;
  const detail = `warden's runner failed with exit code ${exit.code}; see runner.log in the run's folder`;
  return { exitCode: null, failure: { reason: "harness_error", detail } };
}

function hasLostOutput({ exit }: Gone, { runner, outputFault }: Observation): boolean {
  return outputFault === "output_lost" || (runner !== null && exit?.code === OUTPUT_LOST_EXIT_CODE);
}

function exitFailure(code: number): RunnerOutcome["failure"] {
  const [signal] = Object.entries(constants.signals).find(([, number]) => number === code - 128) ?? [];
  return { reason: "exit_code", detail: `exited with code ${code}${signal ? ` (as after ${signal})` : ""}` };
}

function noteLoss(record: RunRecord, { runtimeFailure }: Gone): RunRecord {
  return runtimeFailure?.isLoss ? warn(withWorkLost(record), runtimeFailure.detail) : record;
}

/** A plain command has no runner to sync its output, so its exit status may have reached the disk first. */
function noteUnsynced(
  record: RunRecord,
  { exit }: Gone,
  { runner }: Observation,
  { bootId }: Context,
): RunRecord {
  if (runner || !exit || record.internal.bootId === bootId) return record;
  return warn(
    record,
    "the machine restarted before its output was synced; after a power cut, the end may be missing",
  );
}

/** A warning outlasts the detail, which the next state replaces. */
function warn(record: RunRecord, text: string): RunRecord {
  return amend(record, { warnings: [...record.warnings, `attempt ${record.attempt}: ${text}`] });
}

function closeAttempt(record: RunRecord, outcome: RunnerOutcome | null, ranMs: number): RunRecord {
  const earlier = {
    costUsd: record.cost_usd,
    ms: record.internal.earlier.ms + ranMs,
    denials: record.denials.length,
  };
  const ended = record.internal.switchOrder && { switchOrder: null };
  return amend(record, { exit_code: outcome?.exitCode ?? null, internal: { earlier, ...ended } });
}

/** The ending that someone asked for, unless the work had ended by itself before they did. */
function orderedEnding(
  record: RunRecord,
  gone: Gone,
  outcome: RunnerOutcome | null,
  at: Date,
): Ending | null {
  const { stop } = record.internal;
  if (!stop)
    return gone.stoppedBy === null || gone.stoppedBy === FOR_SWITCH ? null : cancellation(gone.stoppedBy, at);
  const endedFirst = outcome !== null && gone.stoppedBy === null && at.toISOString() < stop.at;
  const wouldRestart = record.keep_alive && outcome?.failure;
  return endedFirst && !wouldRestart ? null : { ...stop, at: at.toISOString() };
}

function ownEnding(
  record: RunRecord,
  gone: Gone,
  seen: Observation,
  context: Context,
  at: Date,
): Ending | null {
  const { launchError } = record.internal;
  if (!gone.start && launchError !== null) return failure("spawn_failed", launchError, at);
  return outputFailure(seen, context, at);
}

/**
 * The log's writer enforces the limit that the run began with. The size is checked here too, in case the limit was
 * lowered.
 */
export function outputFailure(seen: Observation, { maxLogBytes }: Context, at: Date): Ending | null {
  if (seen.outputFault === "output_lost") return failure("output_lost", OUTPUT_LOST_DETAIL, at);
  if (seen.outputFault !== "output_limit" && seen.outputBytes <= maxLogBytes) return null;
  return failure("output_limit", outputLimitDetail(Math.min(maxLogBytes, seen.outputBytes)), at);
}

function describeLoss({ internal }: RunRecord, { bootId }: Context): string {
  return internal.bootId === bootId
    ? "its process is gone, and left no exit status"
    : "the machine restarted";
}

function restart(
  record: RunRecord,
  what: string,
  startedAt: string | null,
  at: Date,
  context: Context,
): RunRecord {
  const wasStable = startedAt !== null && at.getTime() - Date.parse(startedAt) >= STABLE_STRETCH_MS;
  const restarts = wasStable ? 0 : record.internal.restarts;
  if (restarts >= (record.max_restarts ?? 0)) {
    const how = restarts === 0 ? "and may not restart" : `again after ${countOf(restarts, "restart")}`;
    const detail = `it crashed ${how}: ${what}`;
    return beginFinishing(record, failure("crash_loop", detail, at), context);
  }
  const backOffMs = Math.min(FIRST_BACK_OFF_MS * 2 ** restarts, MAX_BACK_OFF_MS);
  const notBefore = new Date(context.now.getTime() + backOffMs).toISOString();
  // Straight to `starting`: the run keeps its slot, so a full fleet cannot hold up its restart.
  return enter(
    nextAttempt(record, notBefore),
    "starting",
    { time: context.now.toISOString() },
    {
      detail: `restarting in ${formatDuration(backOffMs)}: ${what}`,
      internal: { bootId: context.bootId, restarts: restarts + 1 },
    },
  );
}
