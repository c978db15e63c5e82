import { asFields, asNumber, asText, asTime, type Fields } from "../common/fields.ts";
import type { UsageWindow } from "../harness.ts";

const NAMES = new Map([
  ["five_hour", "5h"],
  ["seven_day", "7d"],
]);

/** Those of a `rate_limit_event`, which gives fractions. Besides the list it names the window that is nearest its end. */
export function windowsOfEvent({
  unifiedWindows,
  rateLimitType,
  utilization,
  resetsAt,
}: Fields): UsageWindow[] {
  const nearest = asText(rateLimitType);
  const windows = { ...(nearest && { [nearest]: { utilization, resetsAt } }), ...asFields(unifiedWindows) };
  return Object.entries(windows).flatMap(([name, window]) => {
    const used = asNumber(asFields(window).utilization);
    return windowOf(name, used === null ? null : used * 100, asFields(window).resetsAt);
  });
}

export function windowsOfStatusLine(windows: Fields): UsageWindow[] {
  return Object.entries(windows).flatMap(([name, window]) => {
    const { used_percentage, resets_at } = asFields(window);
    return windowOf(name, asNumber(used_percentage), resets_at);
  });
}

function windowOf(name: string, usedPercent: number | null, resets: unknown): UsageWindow[] {
  return usedPercent === null
    ? []
    : [{ name: NAMES.get(name) ?? name, usedPercent, resetsAt: asTime(resets) }];
}
