import { FOR_SWITCH } from "@warden/run-folder";
import type { AttemptStatus, Start } from "@warden/runtimes";
import type { Ending, RunRecord } from "../../runs/record.ts";
import { noteStatus } from "../../runs/runner-status.ts";
import { amend } from "../../runs/transitions.ts";
import { awaitsCheck, beginCheck, beginFinishing, conclude, outputFailure } from "./conclude.ts";
import type { Context, Observation } from "./observation.ts";
import { noteRunning } from "./progress.ts";
import { withQuestionKept } from "./switch-mode.ts";

export type Step =
  | { kind: "rest"; forMs?: number }
  | { kind: "commit"; next: RunRecord }
  | { kind: "launch" }
  /** Take the claim, so that a launch that is on its way does nothing. */
  | { kind: "withdraw" }
  /** End its processes: for someone, or with no actor because they are leftovers. */
  | { kind: "stop"; actor: string | null }
  | { kind: "finish"; ending: Ending }
  | { kind: "unknown"; cause: string };

const REST: Step = { kind: "rest" };
const MAX_LAUNCHES = 5;
const LAUNCH_PATIENCE_MS = 2000;
const OVERFLOW_GRACE_MS = 500;

export function needsObserving({ state }: RunRecord): boolean {
  return state === "starting" || state === "running";
}

/** Chooses the next step for a run. The same rules serve in normal running, after a crash and after a reboot. */
export function decide(record: RunRecord, observation: Observation | null, context: Context): Step {
  const { stop, ending } = record.internal;
  if (ending) return { kind: "finish", ending };
  if (!observation && stop && awaitsCheck(record, stop)) return commit(beginCheck(record, stop, context));
  if (!observation) return stop ? commit(beginFinishing(record, stop, context)) : REST;

  const { attemptStatus } = observation;
  switch (attemptStatus.kind) {
    case "unknown":
      return { kind: "unknown", cause: attemptStatus.cause };
    case "pending":
      return notePending(record, attemptStatus) ?? whilePending(record, observation, context);
    case "alive":
      return whileAlive(record, attemptStatus.start, observation, context);
    case "gone":
      return attemptStatus.leftovers
        ? { kind: "stop", actor: null }
        : commit(conclude(record, attemptStatus, observation, context));
  }
}

function notePending(
  record: RunRecord,
  { detail, refusal }: Extract<AttemptStatus, { kind: "pending" }>,
): Step | null {
  if (record.internal.launchError !== null) return null;
  if (refusal) return commit(amend(record, { internal: { launchError: refusal } }));
  return detail === undefined || detail === record.detail ? null : commit(amend(record, { detail }));
}

function whilePending(record: RunRecord, { launches }: Observation, { now }: Context): Step {
  const { stop, launchError, notBefore } = record.internal;
  if (stop || launchError !== null) return { kind: "withdraw" };

  // The claim makes a second launch harmless, so one that may have been lost is simply repeated.
  const dueAt = Math.max(
    notBefore ? Date.parse(notBefore) : 0,
    launches.lastAt + launches.count * LAUNCH_PATIENCE_MS,
  );
  if (dueAt > now.getTime()) return { kind: "rest", forMs: dueAt - now.getTime() };
  if (launches.count < MAX_LAUNCHES) return { kind: "launch" };
  const cause = `it was launched ${MAX_LAUNCHES} times, and its script never began; run \`warden doctor\``;
  return commit(amend(record, { internal: { launchError: cause } }));
}

function whileAlive(record: RunRecord, start: Start, observation: Observation, context: Context): Step {
  const next = noteStatus(noteRunning(record, start, observation, context), observation);
  if (record.state === "starting") return commit(next);
  if (record.internal.stop) return { kind: "stop", actor: record.internal.stop.actor };
  const failure = outputFailure(observation, context, context.now);
  if (failure) return commit(amend(next, { internal: { stop: { ...failure, graceMs: OVERFLOW_GRACE_MS } } }));
  if (record.internal.switchOrder) {
    const kept = withQuestionKept(next);
    return kept === next ? { kind: "stop", actor: FOR_SWITCH } : commit(kept);
  }
  return next === record ? REST : commit(next);
}

function commit(next: RunRecord): Step {
  return { kind: "commit", next };
}
