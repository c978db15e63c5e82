import { dayOf, roundUsd } from "@warden/base";
import type { RunRecord } from "../runs/record.ts";

/** What one agent spent for one project on one UTC day. */
export interface Share {
  day: string;
  project: string | null;
  agent: string;
  usd: number;
  runs: number;
  unknownRuns: number;
}

/** A run counts on the day that it started, and its cost on the days that it was reported. */
export function sharesOf(record: RunRecord): Share[] {
  const { project, agent, cost_usd, started_at, internal } = record;
  if (record.command !== null || started_at === null) return [];
  const none = { project, agent, usd: 0, runs: 0, unknownRuns: 0 };
  const shares = [{ ...none, day: dayOf(started_at), runs: 1, unknownRuns: Number(cost_usd === null) }];

  const reported = Object.entries(internal.costByDay ?? {}).sort(([, first], [, second]) => first - second);
  // If a run went over to a model with no price, what it had spent before that still counts, though its record
  // falls back to the cost of its earlier attempts.
  const total = Math.max(cost_usd ?? 0, reported.at(-1)?.[1] ?? 0);
  let counted = 0;
  for (const [day, reached] of [...reported, [reported.at(-1)?.[0] ?? dayOf(started_at), total] as const]) {
    const usd = roundUsd(reached - counted);
    if (usd <= 0) continue;
    const { takenOver } = internal;
    const earlierUsd = roundUsd(Math.min(usd, Math.max(0, (takenOver?.costUsd ?? 0) - counted)));
    if (takenOver && earlierUsd > 0)
      shares.push({ ...none, agent: takenOver.from.agent, day, usd: earlierUsd });
    if (usd > earlierUsd) shares.push({ ...none, day, usd: roundUsd(usd - earlierUsd) });
    counted += usd;
  }
  return shares;
}

/** Sums of shares. */
export class Tally {
  private readonly days = new Map<string, Map<string, Share>>();

  add(shares: Share[], sign: 1 | -1 = 1): void {
    for (const share of shares) {
      const rows = this.days.get(share.day) ?? new Map<string, Share>();
      this.days.set(share.day, rows);
      const key = JSON.stringify([share.project, share.agent]);
      const before = rows.get(key);
      const usd = roundUsd((before?.usd ?? 0) + sign * share.usd);
      const runs = (before?.runs ?? 0) + sign * share.runs;
      const unknownRuns = (before?.unknownRuns ?? 0) + sign * share.unknownRuns;
      if (usd === 0 && runs === 0) rows.delete(key);
      else rows.set(key, { ...share, usd, runs, unknownRuns });
    }
  }

  on(day: string): Share[] {
    return [...(this.days.get(day)?.values() ?? [])];
  }

  all(): Share[] {
    return [...this.days.keys()].flatMap((day) => this.on(day));
  }
}
