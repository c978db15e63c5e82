import { awakeMs, setDeadline } from "@warden/async";
import { formatDuration } from "@warden/base";
import type { Attempt } from "../attempt.ts";

const SHORTEST_STEP_MS = 1000;
const LONGEST_STEP_MS = 30_000;

/**
 * Stops the attempt at its time limit, and notes the time used, so that a kill does not give it back.
 * Returns the function that calls it off.
 */
export function watchTimeout({ task, journal, supervisor }: Attempt): () => void {
  const { timeoutMs } = task.limits;
  if (timeoutMs === null) return () => {};
  const startedAt = awakeMs();
  const note = (): void => journal.update({ ranMs: Math.round(awakeMs() - startedAt) });
  const stepMs = Math.min(Math.max(timeoutMs / 100, SHORTEST_STEP_MS), LONGEST_STEP_MS);
  const noting = setInterval(note, stepMs);
  const detail = `it was stopped at its time limit, after ${formatDuration(timeoutMs + (task.spentMs ?? 0))}`;
  const cancel = setDeadline(timeoutMs, () => supervisor.stop({ reason: "timed_out", detail }));
  return () => {
    clearInterval(noting);
    cancel();
    note();
  };
}
