import { formatDuration, plainLine } from "@warden/base";
import { lastTickOf, nextTickOf, taskOf } from "@warden/presentation";
import type { Schedule } from "@warden/protocol";
import { paint } from "../terminal/style.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<Schedule>[] = [
  { title: "NAME", text: ({ name }) => name },
  { title: "WHEN", text: ({ cron, tz }) => `${cron ?? "once"} (${tz})`, minWidth: 14, priority: 2 },
  { title: "NEXT", text: nextTickOf },
  { title: "LAST", text: lastTickOf, style: styleOf },
  { title: "TASK", text: ({ run }) => taskOf(run), minWidth: 16, priority: 1 },
];

export async function scheduleTable(schedules: Schedule[]): Promise<string> {
  // Below the table, where no terminal is too narrow for them.
  const reasons = schedules.flatMap(({ name, last }) =>
    last?.skipped ? [paint("yellow", plainLine(`${name} was skipped because ${last.skipped}`))] : [],
  );
  return [await renderTable(COLUMNS, schedules), ...(reasons.length > 0 ? ["", ...reasons] : [])].join("\n");
}

export function describeNext(schedule: Schedule): string {
  const { name, paused, next_at, tz } = schedule;
  if (next_at === null) return `${name} ${paused ? "is paused" : "has no tick left"}`;
  return `${name} fires next at ${nextTickOf(schedule)} ${tz}, in ${formatDuration(Date.parse(next_at) - Date.now())}`;
}

function styleOf({ last, last_run }: Schedule): "yellow" | "red" | null {
  if (last?.skipped) return "yellow";
  return last_run?.state === "failed" ? "red" : null;
}
