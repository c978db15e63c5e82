import type { FallbackChoice } from "../../admission/queue/choose-fallback.ts";
import { awaitsDependencies } from "../../runs/derived.ts";
import { AGENT_INTERNALS, type RunRecord } from "../../runs/record.ts";
import { amend, enter } from "../../runs/transitions.ts";
import { describeTakeOver } from "../../runs/usage-limit.ts";

export interface Facts extends FallbackChoice {
  /** Whether its agent's usage limit keeps it from starting. */
  isLimited: boolean;
}

export interface TakeOver {
  kind: "take_over";
  seen: RunRecord;
  next: RunRecord;
}

// The store drops a key that has no value, so a fallback's fields alone would not replace all of the first agent's.
const LEFT_BEHIND = Object.fromEntries(
  [...AGENT_INTERNALS, "usage", "hasConversed", "conversationUsd"].map((key) => [key, undefined]),
);

/**
 * Gives a queued run of a limited agent to its fallback. It stays the same run, so whatever waits for it or comes of it
 * needs no telling, and one commit of its record is the whole hand-over.
 */
export function reconcile(
  run: RunRecord,
  { isLimited, chosen, passedOver, now }: Facts & { now: number },
): TakeOver[] {
  // The limit may well have reset by the time that a run's dependencies are done.
  if (!isLimited || !chosen || run.state !== "queued" || run.internal.stop || awaitsDependencies(run))
    return [];
  const { agent, harness, attempt, cost_usd } = run;
  const takenOver = { from: { agent, harness }, fallback: chosen.index, attempt, costUsd: cost_usd ?? 0 };
  const taken = amend(amend(run, { internal: { ...LEFT_BEHIND, takenOver } }), chosen.fields);
  const detail = [describeTakeOver(taken), ...passedOver].join("; ");
  const changes = {
    session_id: null,
    summary: null,
    detail,
    warnings: [...run.warnings, detail, ...chosen.warnings],
  };
  return [
    {
      kind: "take_over",
      seen: run,
      next: enter(taken, "queued", { time: new Date(now).toISOString() }, changes),
    },
  ];
}
