import { isDeepStrictEqual } from "node:util";
import { roundUsd } from "@warden/base";
import type { RunnerStatus } from "@warden/run-folder";
import { describeProgress, withProgress } from "./check-progress.ts";
import type { RunRecord } from "./record.ts";
import { amend } from "./transitions.ts";

/** Takes over what the runner says of an agent and of a check. Returns the same record if there is nothing new. */
export function noteStatus(
  record: RunRecord,
  { runner }: { runner: { status: RunnerStatus | null } | null },
): RunRecord {
  if (!runner?.status) return record;
  const { check, denials } = runner.status;
  const checked = check ? amend(withProgress(record, check), { detail: describeProgress(check) }) : record;
  // A command has denials too, from the gateway.
  const denied = amend(checked, {
    denials: [...record.denials.slice(0, record.internal.earlier.denials), ...denials],
  });
  const next = hasActivity(record) ? withActivity(denied, runner.status) : denied;
  return isDeepStrictEqual(next, record) ? record : next;
}

function withActivity(record: RunRecord, status: RunnerStatus): RunRecord {
  const { activity, question, costUsd, costByDay, sessionId, model, summary } = status;
  const { activitySince, resetsAt, warnings, conversationUsd } = status;
  const { earlier } = record.internal;
  return amend(record, {
    activity,
    activity_since: activitySince,
    resets_at: activity === "rate_limited" ? resetsAt : null,
    question,
    warnings: [...new Set([...record.warnings, ...warnings])],
    cost_usd: costUsd === null ? earlier.costUsd : roundUsd((earlier.costUsd ?? 0) + costUsd),
    session_id: sessionId ?? record.session_id,
    model: record.model ?? model,
    summary: summary ?? record.summary,
    internal: {
      ...(sessionId !== null && { hasConversed: true }),
      ...(status.hasHeard && record.internal.switched && { switched: null }),
      ...(status.plan && { plan: status.plan }),
      ...(status.usage && { usage: status.usage }),
      ...(conversationUsd !== undefined && { conversationUsd }),
      ...(costByDay && { costByDay: { ...record.internal.costByDay, ...costByDay } }),
    },
  });
}

/** A headless command reports no activity, and always counts as `working`, unless it has to ask first. */
export function hasActivity({ command, interactive, internal }: RunRecord): boolean {
  return command === null || interactive || internal.needsApproval === true;
}
