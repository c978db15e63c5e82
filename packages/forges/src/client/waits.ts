/** The part of a reply that tells of a rate limit. */
export interface ReplyHead {
  status: number;
  headers: Record<string, string | undefined>;
}

/** GitHub's limit on making content. Its other one, 80 a minute, is kept by the spacing of writes. */
export const WRITES_PER_HOUR = 500;

const HOUR_MS = 3_600_000;
/** GitHub's advice for a limit that names no time. */
const DEFAULT_SECONDS = 60;

/** How long a refusal asks the client to wait. It gives null for a spent hourly allowance, and for what is no limit. */
export function secondsToWait({ status, headers }: ReplyHead, now: number): number | null {
  if (status !== 403 && status !== 429) return null;
  const asked = headers["retry-after"] ?? "";
  const seconds = /^\d{1,9}$/.test(asked) ? Number(asked) : Math.ceil((Date.parse(asked) - now) / 1000);
  if (!Number.isNaN(seconds)) return Math.max(1, seconds);
  return status === 429 && headers["x-ratelimit-remaining"] !== "0" ? DEFAULT_SECONDS : null;
}

/** The earliest time at which one more write stays within the hourly limit. */
export function nextWriteAt(writes: number[]): number {
  const oldest = writes.at(-WRITES_PER_HOUR);
  return oldest === undefined ? 0 : oldest + HOUR_MS;
}
