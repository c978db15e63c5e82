import { MAX_TIMER_MS } from "@warden/base";
import { awakeMs } from "./awake-clock.ts";

const ALARM_LOOK_MS = 5000;

/** Time asleep does not count. Returns the function that calls it off. It does not keep the process alive. */
export function setDeadline(limitMs: number, onExpiry: () => void): () => void {
  const dueAt = awakeMs() + limitMs;
  let timer: NodeJS.Timeout | undefined;
  function wait(): void {
    const leftMs = Math.min(Math.max(0, Math.ceil(dueAt - awakeMs())), MAX_TIMER_MS);
    timer = setTimeout(() => (awakeMs() < dueAt ? wait() : onExpiry()), leftMs).unref();
  }
  wait();
  return () => clearTimeout(timer);
}

/** As `setDeadline`, for a moment on the calendar, which draws nearer during sleep too. */
export function setAlarm(at: number, onExpiry: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  function wait(): void {
    const leftMs = Math.min(Math.max(0, at - Date.now()), ALARM_LOOK_MS);
    timer = setTimeout(() => (Date.now() < at ? wait() : onExpiry()), leftMs).unref();
  }
  wait();
  return () => clearTimeout(timer);
}

/** Rejects if the request has had no answer in that time. The request itself goes on. */
export async function answerWithin<Answer>(limitMs: number, request: Promise<Answer>): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${limitMs / 1000} s`)), limitMs);
  });
  try {
    return await Promise.race([request, late]);
  } finally {
    clearTimeout(timer);
  }
}
