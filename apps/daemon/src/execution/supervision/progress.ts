import type { Start } from "@warden/runtimes";
import type { RunRecord } from "../../runs/record.ts";
import { hasActivity } from "../../runs/runner-status.ts";
import { enter } from "../../runs/transitions.ts";
import type { Context, Observation } from "./observation.ts";

export function noteRunning(
  record: RunRecord,
  start: Start,
  { runner }: Observation,
  context: Context,
): RunRecord {
  if (record.state !== "starting") return record;
  const time = notEarlier(start.at ?? context.now, record.state_since);
  const isSilent = runner !== null && hasActivity(record);
  return enter(
    record,
    "running",
    { time },
    {
      activity: isSilent ? "unknown" : "working",
      pid: start.process?.pid ?? null,
      started_at: record.started_at ?? time,
      internal: { process: start.process, attemptStartedAt: time, notBefore: null },
    },
  );
}

/** A file's time comes from a coarser clock than the daemon's, and can seem to precede its cause. */
export function notEarlier(time: Date, floor: string): string {
  return new Date(Math.max(time.getTime(), Date.parse(floor))).toISOString();
}
