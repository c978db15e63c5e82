import { MAX_TIMER_MS } from "@warden/protocol";

/** Returns the function that calls it off. It does not keep the process alive. */
export function setDeadline(limitMs: number, onExpiry: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  function wait(leftMs: number): void {
    const stepMs = Math.min(leftMs, MAX_TIMER_MS);
    timer = setTimeout(() => (leftMs > stepMs ? wait(leftMs - stepMs) : onExpiry()), stepMs).unref();
  }
  wait(Math.max(0, limitMs));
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
