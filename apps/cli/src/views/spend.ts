import { describeCost, describeUsage, usd } from "@warden/presentation";
import type { Budget, Spend, SpendReport } from "@warden/protocol";
import { paint } from "../terminal/style.ts";
import { renderTable } from "../terminal/table.ts";

export async function describeSpend(report: SpendReport): Promise<string> {
  const { since, until, total, today, by_day, by_project, by_agent, budgets } = report;
  const usage = describeUsage(report).map(({ text, isLimited }) =>
    isLimited ? paint("yellow", text) : text,
  );
  const summary = [
    `today (${today.day}, UTC): ${describeCost(today)}`,
    ...budgets.map(describeBudget),
    ...usage,
  ].join("\n");
  if (by_day.length === 0) return `${summary}\n\nno agent ran from ${since} to ${until}`;
  const tables = await Promise.all([
    table("DAY", by_day, ({ day }) => day),
    table("PROJECT", by_project, ({ project }) => project ?? "(none)"),
    table("AGENT", by_agent, ({ agent }) => agent),
  ]);
  return [summary, ...tables, `${since} to ${until}: ${describeCost(total)}`].join("\n\n");
}

function table<Row extends Spend>(title: string, rows: Row[], text: (row: Row) => string): Promise<string> {
  return renderTable<Row>(
    [
      { title, text, minWidth: 10 },
      { title: "RUNS", text: ({ runs }) => String(runs) },
      { title: "COST", text: describeCost },
    ],
    rows,
  );
}

function describeBudget({ project, max_usd_per_day, left_usd }: Budget): string {
  const budget = `${project === null ? "fleet" : `project ${project}`}: ${usd(max_usd_per_day)} a day`;
  if (left_usd > 0) return `${budget}, ${usd(left_usd)} left`;
  return paint("yellow", `${budget}, spent; agent runs wait until it is raised, or midnight UTC`);
}
