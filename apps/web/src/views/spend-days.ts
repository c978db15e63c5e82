import { DAY_MS, dayOf } from "@warden/base";
import type { SpendReport } from "@warden/protocol";

/** With the days that the report leaves out, on which nothing was spent. */
export function everyDay({
  since,
  until,
  by_day,
}: Pick<SpendReport, "since" | "until" | "by_day">): SpendReport["by_day"] {
  const known = new Map(by_day.map((row) => [row.day, row]));
  const length = (Date.parse(until) - Date.parse(since)) / DAY_MS + 1;
  return Array.from({ length }, (_, index) => {
    const day = dayOf(Date.parse(since) + index * DAY_MS);
    return known.get(day) ?? { day, cost_usd: 0, runs: 0, unknown_runs: 0 };
  });
}

/** The least round amount that holds `usd`, and whose half is round too. */
export function scaleFor(usd: number): number {
  const least = Math.max(usd, 0.02);
  const unit = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 4, 6, 8].find((step) => step * unit >= least) ?? 10) * unit;
}
