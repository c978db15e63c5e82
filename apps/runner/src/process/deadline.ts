// A longer timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Returns the function that calls it off. It does not keep the runner alive once the work is gone. */
export function setDeadline(limitMs: number, onExpiry: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  function wait(leftMs: number): void {
    const stepMs = Math.min(leftMs, LONGEST_TIMER_MS);
    timer = setTimeout(() => (leftMs > stepMs ? wait(leftMs - stepMs) : onExpiry()), stepMs).unref();
  }
  wait(Math.max(0, limitMs));
  return () => clearTimeout(timer);
}
