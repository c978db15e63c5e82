import { ago, formatDuration, plainLine, type Schedule, taskOf } from "@warden/protocol";
import { paint } from "../terminal/style.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<Schedule>[] = [
  { title: "NAME", text: ({ name }) => name },
  { title: "WHEN", text: ({ cron, tz }) => `${cron ?? "once"} (${tz})`, minWidth: 14, priority: 2 },
  { title: "NEXT", text: nextOf },
  { title: "LAST", text: lastOf, style: styleOf },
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
  return `${name} fires next at ${nextOf(schedule)} ${tz}, in ${formatDuration(Date.parse(next_at) - Date.now())}`;
}

function nextOf({ paused, next_at, tz }: Schedule): string {
  if (next_at === null) return paused ? "paused" : "never";
  // Sweden writes dates as ISO 8601 does.
  return new Date(next_at).toLocaleString("sv-SE", { timeZone: tz }).replace(/:00$/, "");
}

function lastOf({ last, last_run, skips }: Schedule): string {
  if (!last) return "";
  const outcome = last.skipped
    ? `skipped${skips > 1 ? ` ${skips} times` : ""}`
    : `${last.run_id} ${last_run?.state ?? ""}`;
  return `${outcome.trim()}, ${ago(last.time)}`;
}

function styleOf({ last, last_run }: Schedule): "yellow" | "red" | null {
  if (last?.skipped) return "yellow";
  return last_run?.state === "failed" ? "red" : null;
}
