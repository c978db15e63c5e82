import type { Schedule } from "@warden/protocol";
import { ago } from "./run-words.ts";

export function nextTickOf({ paused, next_at, tz }: Schedule): string {
  if (next_at === null) return paused ? "paused" : "never";
  // Sweden writes dates as ISO 8601 does.
  return new Date(next_at).toLocaleString("sv-SE", { timeZone: tz }).replace(/:00$/, "");
}

export function lastTickOf({ last, last_run, skips }: Schedule): string {
  if (!last) return "";
  const outcome = last.skipped
    ? `skipped${skips > 1 ? ` ${skips} times` : ""}`
    : `${last.run_id} ${last_run?.state ?? ""}`;
  return `${outcome.trim()}, ${ago(last.time)}`;
}
