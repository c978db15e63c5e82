import { formatDuration, messageOf } from "@warden/base";
import type { Notification } from "@warden/protocol";

/** It is cut short when `signal` aborts. */
export type Send = (notification: Notification, signal: AbortSignal) => Promise<Answer>;

export interface Answer {
  /**
   * Only `failed` is worth another try. One that is `refused` would be so again, and a `late` target has most likely
   * acted on it, and would do so twice.
   */
  outcome: "taken" | "failed" | "refused" | "late";
  text: string;
}

/** One try, which `stopping` ends early. It never rejects. */
export async function sendOnce(
  send: Send,
  notification: Notification,
  timeoutMs: number,
  stopping: AbortController = new AbortController(),
): Promise<Answer> {
  const timer = setTimeout(() => stopping.abort(), timeoutMs);
  const answer = await send(notification, stopping.signal).catch(
    (error: unknown): Answer => ({ outcome: "failed", text: messageOf(error) }),
  );
  clearTimeout(timer);
  return answer.outcome === "late"
    ? { ...answer, text: `no answer within ${formatDuration(timeoutMs)}` }
    : answer;
}
