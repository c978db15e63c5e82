import { type Reason, TERMINAL_DIALOG } from "@warden/protocol";
import { FOR_SWITCH, type RunnerStatus } from "@warden/run-folder";
import { withProgress } from "../../runs/check-progress.ts";
import type { RunRecord, SwitchOrder } from "../../runs/record.ts";
import { amend, enter, nextAttempt } from "../../runs/transitions.ts";
import type { Gone } from "./observation.ts";

/** The next attempt would only fail in the same way. */
const FINAL = new Set<Reason | undefined>([
  "budget_exceeded",
  "timed_out",
  "output_limit",
  "output_lost",
  "setup_failed",
  "spawn_failed",
]);

/**
 * The order that an attempt which is over gives way to. It holds also if the work ended by itself while the daemon was
 * down, but not against a cancel or a limit.
 */
export function switchAfter(
  { internal }: RunRecord,
  gone: Gone,
  status: RunnerStatus | null,
): SwitchOrder | null {
  const isCancelled = internal.stop !== null || (gone.stoppedBy ?? FOR_SWITCH) !== FOR_SWITCH;
  const isFinal = !gone.start || FINAL.has(status?.outcome?.failure?.reason);
  return isCancelled || isFinal ? null : (internal.switchOrder ?? null);
}

/** Begins the attempt in the other mode. A run that holds a slot keeps it, and is given `bootId`. */
export function beginSwitch(
  record: RunRecord,
  { interactive, actor, prompt, question }: SwitchOrder,
  status: RunnerStatus | null,
  now: Date,
  bootId: string | null,
): RunRecord {
  const unheard = record.internal.switched;
  const switched = {
    prompt: [unheard?.prompt, prompt].filter(Boolean).join("\n\n") || null,
    question: question ?? unheard?.question ?? null,
  };
  // The work goes on, so it must be checked anew. A failure that the model has heard of is not told again.
  const heard = status?.isPromptPending === false && { handedBack: null };
  const atWork = withProgress(record, { stage: "work", checked: null, ...heard });
  return enter(
    nextAttempt(atWork, null),
    bootId === null ? "queued" : "starting",
    { time: now.toISOString(), actor },
    {
      interactive,
      detail: `${interactive ? "taken over" : "handed back"} by ${actor}`,
      internal: { bootId, switchOrder: null, switched },
    },
  );
}

/** A question ends with its attempt, so the order keeps it for the next. Returns the same record if there is no news. */
export function withQuestionKept(record: RunRecord): RunRecord {
  const { question, internal } = record;
  const order = internal.switchOrder;
  if (!order || !question || question.tool === TERMINAL_DIALOG || question.text === order.question)
    return record;
  return amend(record, { internal: { switchOrder: { ...order, question: question.text } } });
}
