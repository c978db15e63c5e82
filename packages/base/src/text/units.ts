export const DAY_MS = 86_400_000;
/** A longer timer fires at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

const TIME_UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS };
// Sticky, or a long row of digits would be tried from each of them.
const TIME_PART = /(\d+(?:\.\d+)?) ?(ms|s|m|h|d) ?/gy;

export const DURATION_HINT = "a duration such as 500ms, 45s, 30m or 1h30m";
export const SIZE_HINT = "a size such as 500K, 100M or 2G";

/** Milliseconds, or null if it is no duration. A bare number is seconds. */
export function parseDuration(value: string | number): number | null {
  const text = String(value).trim();
  if (/^\d+(\.\d+)?$/.test(text)) return whole(Number(text) * 1000);
  if (text === "" || text.replace(TIME_PART, "") !== "") return null;
  let total = 0;
  for (const [, amount, unit = ""] of text.matchAll(TIME_PART))
    total += Number(amount) * (TIME_UNITS[unit] ?? 0);
  return whole(total);
}

/** The two largest units: `1h5m`, `42s`, `350ms`. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))}ms`;
  const seconds = Math.floor(ms / 1000);
  const parts = [
    [Math.floor(seconds / 86_400), "d"],
    [Math.floor(seconds / 3600) % 24, "h"],
    [Math.floor(seconds / 60) % 60, "m"],
    [seconds % 60, "s"],
  ] as const;
  const first = parts.findIndex(([amount]) => amount > 0);
  return parts
    .slice(first, first + 2)
    .map(([amount, unit]) => (amount > 0 ? `${amount}${unit}` : ""))
    .join("");
}

/** Bytes, or null if it is no size. The units are powers of 1024. */
export function parseSize(value: string | number): number | null {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(?:([KMGT])i?)?B?$/i.exec(String(value).trim()) ?? [];
  if (amount === undefined) return null;
  return whole(Number(amount) * 1024 ** (unit ? "KMGT".indexOf(unit.toUpperCase()) + 1 : 0));
}

export function formatSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["bytes", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** For a limit, which must not be rounded: `8 MiB`, `131071 bytes`. */
export function exactSize(bytes: number): string {
  const rounded = formatSize(bytes);
  return parseSize(rounded) === bytes ? rounded : `${bytes} bytes`;
}

/** `3 runs`, `1 run`. */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The UTC day of a time, as `2030-01-31`. */
export function dayOf(time: Date | number | string): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Sums of prices pick up binary noise, which must not decide whether a limit is reached. */
export function roundUsd(usd: number): number {
  return Number(usd.toFixed(9));
}

function whole(amount: number): number | null {
  return Number.isSafeInteger(Math.round(amount)) ? Math.round(amount) : null;
}
