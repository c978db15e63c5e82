import type { PlanSpec, Schedule } from "@warden/protocol";
import type { Firing } from "../../runs/record.ts";

/** A schedule as it is stored. */
export interface ScheduleRecord extends Omit<Schedule, "next_at" | "last_run"> {
  internal: {
    /** A name can be used again; this is never. */
    id: string;
    /** Less its variables and its URL's credential, which are in a private file. */
    spec: PlanSpec;
    hasSecrets: boolean;
    /** Where its relative paths start from. Null if it came from no directory. */
    caller: { cwd: string; umask: number } | null;
    /** Every tick up to this time, in milliseconds, has been dealt with. */
    through: number;
    /** How many runs it is known to have made, and the last of them. */
    runs: number;
    lastRunId: string | null;
  };
}

/** What a schedule needs to know of a run that it made. */
export interface FiredRun extends Omit<Firing, "scheduleId"> {
  id: string;
  createdAt: string;
}

/** The record once it has heard of the run. It is the same object if it had already. */
export function withRun(record: ScheduleRecord, run: FiredRun | null): ScheduleRecord {
  if (!run || run.number <= record.internal.runs) return record;
  const time = run.tick === null ? run.createdAt : new Date(run.tick).toISOString();
  const through = Math.max(record.internal.through, run.tick ?? 0);
  const last = { time, run_id: run.id, skipped: null };
  return revise(record, { last, skips: 0 }, { through, runs: run.number, lastRunId: run.id });
}

export function revise(
  record: ScheduleRecord,
  fields: Partial<Schedule>,
  internal: Partial<ScheduleRecord["internal"]>,
): ScheduleRecord {
  return { ...record, ...fields, internal: { ...record.internal, ...internal } };
}
