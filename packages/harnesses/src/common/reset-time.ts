import type { UsageWindow } from "../harness.ts";

/** When the last of the windows that are used up resets. */
export function resetTimeOf(windows: UsageWindow[]): number | null {
  const full = windows.filter(({ usedPercent }) => usedPercent >= 100);
  return Math.max(0, ...full.map(({ resetsAt }) => resetsAt ?? 0)) || null;
}
