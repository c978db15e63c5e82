import { asFields, asNumber, asTime, type Fields } from "../common/fields.ts";
import type { UsageWindow } from "../harness.ts";

const DAY_MINUTES = 24 * 60;

/** The app server and the rollout files have different names for a window's length. */
export function windowsOf({ primary, secondary }: Fields): UsageWindow[] {
  return Object.entries({ primary, secondary }).flatMap(([rank, window]) => {
    const { usedPercent: used, windowDurationMins, windowMinutes, resetsAt } = asFields(window);
    const usedPercent = asNumber(used);
    const minutes = asNumber(windowDurationMins ?? windowMinutes);
    const name = minutes ? lengthOf(minutes) : rank;
    return usedPercent === null ? [] : [{ name, usedPercent, resetsAt: asTime(resetsAt) }];
  });
}

function lengthOf(minutes: number): string {
  if (minutes % DAY_MINUTES === 0) return `${minutes / DAY_MINUTES}d`;
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes}m`;
}
