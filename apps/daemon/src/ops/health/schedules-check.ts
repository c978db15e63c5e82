import { countOf } from "@warden/base";
import type { NewNotification } from "@warden/notify";
import type { HealthCheck } from "@warden/protocol";
import { SKIPS_TO_WARN } from "../../automation/schedules/reconcile.ts";
import type { ScheduleRecord } from "../../automation/schedules/record.ts";
import { ok, warn } from "../check.ts";

export function schedulesCheck(schedules: ScheduleRecord[]): HealthCheck {
  const [first, ...others] = schedules.filter(({ skips }) => skips >= SKIPS_TO_WARN);
  if (!first) return ok("schedules", countOf(schedules.length, "schedule"));
  const more = others.length > 0 ? `; and ${others.length} more` : "";
  const nextStep = `deal with the cause, or run \`warden schedule pause ${first.name}\`; see \`warden schedule ls\``;
  return warn("schedules", describeSkips(first) + more, nextStep);
}

export function skipNotification(schedule: ScheduleRecord): NewNotification {
  const { name, skips, last } = schedule;
  const data = { name, skips, reason: last?.skipped };
  return { event: "schedule_skipped", text: `schedule ${describeSkips(schedule)}`, data, secrets: [] };
}

function describeSkips({ name, skips, last }: ScheduleRecord): string {
  return `"${name}" was skipped ${skips} times in a row, last because ${last?.skipped}`;
}
