import { isDeepStrictEqual } from "node:util";
import { roundUsd } from "@warden/base";
import type { RunnerStatus } from "@warden/run-folder";
import type { RunRecord } from "./record.ts";
import { amend } from "./transitions.ts";

/** Takes over what the runner says of an agent. Returns the same record if there is nothing new. */
export function noteStatus(
  record: RunRecord,
  { runner }: { runner: { status: RunnerStatus | null } | null },
): RunRecord {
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
export function hasActivity({ command, interactive }: RunRecord): boolean {
  return command === null || interactive;
}
