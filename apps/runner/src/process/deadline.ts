// A longer timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Returns the function that calls it off. It does not keep the runner alive once the work is gone. */
export function setDeadline(limitMs: number | null, onExpiry: (limitMs: number) => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  function wait(leftMs: number, expire: () => void): void {
    const stepMs = Math.min(leftMs, LONGEST_TIMER_MS);
    timer = setTimeout(() => (leftMs > stepMs ? wait(leftMs - stepMs, expire) : expire()), stepMs).unref();
  }
  if (limitMs !== null) wait(Math.max(0, limitMs), () => onExpiry(limitMs));
  return () => clearTimeout(timer);
}
