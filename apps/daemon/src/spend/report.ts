import { badInput, DAY_MS, dayOf, roundUsd } from "@warden/base";
import type { Spend, SpendQuery, SpendReport } from "@warden/protocol";
import type { Share } from "./shares.ts";

const DEFAULT_DAYS = 30;

export function spendReport(
  all: Share[],
  { budgets, windows, usage_limits }: Pick<SpendReport, "budgets" | "windows" | "usage_limits">,
  query: SpendQuery,
): SpendReport {
  const today = dayOf(Date.now());
  const {
    until = today,
    days = DEFAULT_DAYS,
    since = dayOf(Date.parse(until) - (days - 1) * DAY_MS),
  } = query;
  if (since > until)
    throw badInput(`the first day, ${since}, is after the last, ${until}`, "give an earlier first day");

  const asked = all.filter(
    ({ project, agent }) => (query.project ?? project) === project && (query.agent ?? agent) === agent,
  );
  const shares = asked.filter(({ day }) => day >= since && day <= until);
  return {
    since,
    until,
    total: sumOf(shares),
    today: { day: today, ...sumOf(asked.filter(({ day }) => day === today)) },
    by_day: sumsBy("day", shares).sort((a, b) => a.day.localeCompare(b.day)),
    by_project: sumsBy("project", shares).sort(dearestFirst),
    by_agent: sumsBy("agent", shares).sort(dearestFirst),
    budgets: budgets.filter(({ project }) => project === null || (query.project ?? project) === project),
    windows: windows.filter(({ agent }) => (query.agent ?? agent) === agent),
    usage_limits: usage_limits.filter(({ agent }) => (query.agent ?? agent) === agent),
  };
}

function sumsBy<Key extends "day" | "project" | "agent">(
  key: Key,
  shares: Share[],
): (Pick<Share, Key> & Spend)[] {
  const groups = new Map<Share[Key], Share[]>();
  for (const share of shares) {
    const group = groups.get(share[key]) ?? [];
    groups.set(share[key], group);
    group.push(share);
  }
  return [...groups].map(([value, group]) => ({ [key]: value, ...sumOf(group) }) as Pick<Share, Key> & Spend);
}

function sumOf(shares: Share[]): Spend {
  const sum = (field: "usd" | "runs" | "unknownRuns"): number =>
    shares.reduce((total, share) => total + share[field], 0);
  const [usd, unknown_runs] = [roundUsd(sum("usd")), sum("unknownRuns")];
  return { cost_usd: usd === 0 && unknown_runs > 0 ? null : usd, runs: sum("runs"), unknown_runs };
}

function dearestFirst(a: Spend, b: Spend): number {
  return (b.cost_usd ?? 0) - (a.cost_usd ?? 0);
}
