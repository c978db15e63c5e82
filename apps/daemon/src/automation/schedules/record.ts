import type { RunSpec, Schedule } from "@warden/protocol";

/** A schedule as it is stored. */
export interface ScheduleRecord extends Omit<Schedule, "next_at" | "last_run"> {
  internal: {
    /** A name can be used again; this is never. */
    id: string;
    /** Less its variables and its URL's credential, which are in a private file. */
    spec: RunSpec;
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

export function revise(
  record: ScheduleRecord,
  fields: Partial<Schedule>,
  internal: Partial<ScheduleRecord["internal"]>,
): ScheduleRecord {
  return { ...record, ...fields, internal: { ...record.internal, ...internal } };
}
