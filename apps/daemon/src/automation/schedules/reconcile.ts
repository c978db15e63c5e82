import type { Run } from "@warden/protocol";
import type { LoopFacts, StartRun } from "../controller.ts";
import { type FiredRun, revise, type ScheduleRecord, withRun } from "./record.ts";

export interface ScheduleFacts {
  /** The newest run that it made. Its record lacks that one if the daemon died before writing it down. */
  latest: FiredRun | null;
  /** The last tick that has come and has not been dealt with, and whether some run was made for it before. */
  due: { tick: number; hasFired: boolean } | null;
  /** One of its runs that is still at work. */
  active: Pick<Run, "id" | "state"> | null;
}

export interface Fire extends StartRun {
  tick: number;
  /** Counts the schedule's runs from 1. */
  number: number;
}

export interface ScheduleAction {
  /** `logSkip` writes to the daemon's log, and `notifyStuck` tells the user. */
  kind: "save" | "logSkip" | "notifyStuck";
  record: ScheduleRecord;
}

const SKIPS_TO_WARN = 3;
/** A tick that is older than this went by while the machine slept, or the clock jumped over it. */
const LATE_MS = 60_000;
/** A clock that goes back further than this was wrong before, and is not waited for. */
const CORRECTION_MS = 3 * 3_600_000;

/** Fires each tick at most once, or records why it did not. */
export function reconcile(
  stored: ScheduleRecord,
  facts: ScheduleFacts & LoopFacts,
): (Fire | ScheduleAction)[] {
  const { due, now } = facts;
  const record = withRun(stored, facts.latest);
  if (due === null || record.paused) {
    const next = isAhead(record, now) ? revise(record, {}, { through: now }) : record;
    return next === stored ? [] : [{ kind: "save", record: next }];
  }

  const { tick } = due;
  if (due.hasFired) return [{ kind: "save", record: revise(record, {}, { through: tick }) }];
  const skipped = reasonToSkip(record, tick, facts);
  if (skipped !== null) return skip(record, tick, skipped);
  const { id, runs } = record.internal;
  return [{ kind: "start", owner: id, step: String(tick), tick, number: runs + 1 }];
}

/** A one-time schedule has no second chance. */
export function skipsToWarn({ at }: ScheduleRecord): number {
  return at === null ? SKIPS_TO_WARN : 1;
}

/** Whether it has dealt with ticks that the clock, since corrected, puts far in the future. */
export function isAhead({ internal }: ScheduleRecord, now: number): boolean {
  return internal.through - now > CORRECTION_MS;
}

function reasonToSkip(record: ScheduleRecord, tick: number, facts: ScheduleFacts & LoopFacts): string | null {
  const { now, awakeSince, active, refusals } = facts;
  if (!record.catch_up) {
    if (tick < awakeSince) return "it was missed while the daemon was not running";
    if (now - tick > LATE_MS) return "it was missed: the machine slept, or its clock jumped";
  }
  const refusal = refusals.get(String(tick));
  if (refusal !== undefined) return `its dispatch was refused: ${refusal}`;
  return active && record.overlap === "skip" ? `its run ${active.id} was still ${active.state}` : null;
}

/** A long series of skips is logged only at its start, and the user is told of it once. */
function skip(before: ScheduleRecord, tick: number, skipped: string): ScheduleAction[] {
  const last = { time: new Date(tick).toISOString(), run_id: null, skipped };
  const record = revise(before, { last, skips: before.skips + 1 }, { through: tick });
  const actions: ScheduleAction[] = [{ kind: "save", record }];
  if (record.skips <= SKIPS_TO_WARN) actions.push({ kind: "logSkip", record });
  if (record.skips === skipsToWarn(record)) actions.push({ kind: "notifyStuck", record });
  return actions;
}
