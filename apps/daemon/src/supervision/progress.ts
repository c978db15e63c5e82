import { isDeepStrictEqual } from "node:util";
import { roundUsd } from "@warden/protocol";
import type { Start } from "@warden/runtimes";
import type { RunRecord } from "../fleet/record.ts";
import { amend, enter } from "../fleet/transitions.ts";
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

/** Takes over what the runner says of an agent. Returns the same record if there is nothing new. */
export function noteStatus(record: RunRecord, { runner }: Pick<Observation, "runner">): RunRecord {
  if (!runner?.status || !hasActivity(record)) return record;
  const { activity, question, costUsd, costByDay, sessionId, model, summary, denials } = runner.status;
  const { activitySince, resetsAt, warnings } = runner.status;
  const { earlier } = record.internal;
  const next = amend(record, {
    activity,
    activity_since: activitySince,
    resets_at: activity === "rate_limited" ? resetsAt : null,
    question,
    warnings: [...new Set([...record.warnings, ...warnings])],
    cost_usd: costUsd === null ? earlier.costUsd : roundUsd((earlier.costUsd ?? 0) + costUsd),
    session_id: sessionId ?? record.session_id,
    model: record.model ?? model,
    summary: summary ?? record.summary,
    denials: [...record.denials.slice(0, earlier.denials), ...denials],
    internal: {
      ...(sessionId !== null && { hasConversed: true }),
      ...(costByDay && { costByDay: { ...record.internal.costByDay, ...costByDay } }),
    },
  });
  return isDeepStrictEqual(next, record) ? record : next;
}

/** A headless command is simply working. */
function hasActivity({ command, interactive }: RunRecord): boolean {
  return command === null || interactive;
}

/** A file's time comes from a coarser clock than the daemon's, and can seem to precede its cause. */
export function notEarlier(time: Date, floor: string): string {
  return new Date(Math.max(time.getTime(), Date.parse(floor))).toISOString();
}
