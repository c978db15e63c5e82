import { DAY_MS } from "@warden/base";
import { MAX_WINDOWS, type Usage } from "@warden/run-folder";

/** How long runs wait when the provider gives no reset time. */
const UNKNOWN_RESET_MS = 15 * 60_000;
/** No subscription has a longer window than a week, and a wrong time must not hold runs for good. */
const LONGEST_WAIT_MS = 8 * DAY_MS;

/** The newest of each fact wins, so reports may come in any order, and more than once. */
export function mergeUsage(known: Usage, reported: Usage): Usage {
  const limit = (reported.limit?.at ?? 0) > (known.limit?.at ?? 0) ? reported.limit : known.limit;
  const newestFirst = [...known.windows, ...reported.windows].sort((a, b) => b.readAt - a.readAt);
  const windows = newestFirst
    .filter((window, index) => newestFirst.findIndex(({ name }) => name === window.name) === index)
    .slice(0, MAX_WINDOWS)
    .sort((a, b) => a.name.localeCompare(b.name));
  return { limit, servedAt: Math.max(known.servedAt, reported.servedAt), windows };
}

/** When the limit ends, which may be past. Null if there is none, or a run was served after it. */
export function limitEndOf({ limit, servedAt }: Usage): number | null {
  if (!limit || servedAt >= limit.at) return null;
  return Math.min(limit.resetsAt ?? limit.at + UNKNOWN_RESET_MS, limit.at + LONGEST_WAIT_MS);
}
