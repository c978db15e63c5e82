import { countOf } from "@warden/base";
import type { NewNotification } from "@warden/notify";
import type { HealthCheck } from "@warden/protocol";
import { skipsToWarn } from "../../automation/schedules/reconcile.ts";
import type { ScheduleRecord } from "../../automation/schedules/record.ts";
import { ok, warn } from "../check.ts";

export function schedulesCheck(schedules: ScheduleRecord[]): HealthCheck {
  const [first, ...others] = schedules.filter((each) => each.skips >= skipsToWarn(each));
  if (!first) return ok("schedules", countOf(schedules.length, "schedule"));
  const more = others.length > 0 ? `; and ${others.length} more` : "";
  const nextStep =
    first.at !== null
      ? makeUpFor(first)
      : `deal with the cause, or run \`warden schedule pause ${first.name}\`; see \`warden schedule ls\``;
  return warn("schedules", describeSkips(first) + more, nextStep);
}

export function skipNotification(schedule: ScheduleRecord): NewNotification {
  const { name, skips, last } = schedule;
  const data = { name, skips, reason: last?.skipped };
  const text = `schedule ${describeSkips(schedule)}${schedule.at === null ? "" : `; ${makeUpFor(schedule)}`}`;
  return { event: "schedule_skipped", text, data, secrets: [] };
}

function makeUpFor({ name }: ScheduleRecord): string {
  return `run it now with \`warden schedule fire ${name}\`, or drop it with \`warden schedule rm ${name}\``;
}

function describeSkips({ name, at, skips, last }: ScheduleRecord): string {
  if (at !== null) return `"${name}" did not run at ${at}, because ${last?.skipped}`;
  return `"${name}" was skipped ${skips} times in a row, last because ${last?.skipped}`;
}
