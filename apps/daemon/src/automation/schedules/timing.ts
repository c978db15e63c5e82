import { badInput, messageOf } from "@warden/base";
import type { NewSchedule, Schedule } from "@warden/protocol";
import { parseTime } from "./parse-time.ts";

export type When = Pick<Schedule, "cron" | "at" | "tz">;

/** The first tick after a time, both in milliseconds. */
export type NextTick = (after: number) => number | null;

const CRON_HINT = 'give minute, hour, day, month and weekday, such as --cron "30 2 * * 1-5"';

export async function ticksOf({ cron, at, tz }: When): Promise<NextTick> {
  if (at !== null) return (after) => (Date.parse(at) > after ? Date.parse(at) : null);
  const { Cron } = await import("croner");
  // Without `sloppyRanges` it refuses a step from a single number, such as 0/15, which many other crons take.
  const pattern = new Cron(cron ?? "", { timezone: tz, sloppyRanges: true });
  return (after) => pattern.nextRun(new Date(after))?.getTime() ?? null;
}

/** The last tick after `after` that has come by `now`. It halves the span, since a long outage may hold millions. */
export function latestTick(next: NextTick, after: number, now: number): number | null {
  const dueAfter = (time: number): number | null => {
    const tick = next(time);
    return tick !== null && tick <= now ? tick : null;
  };
  let [latest, limit] = [dueAfter(after), now];
  while (latest !== null && dueAfter(latest) !== null) {
    const middle = Math.floor((latest + limit) / 2);
    const later = dueAfter(middle);
    if (later === null) limit = middle;
    else latest = later;
  }
  return latest;
}

export async function checkWhen({ cron, at, tz: zone }: NewSchedule, now: number): Promise<When> {
  const tz = checkZone(zone);
  if (cron !== undefined && at === undefined) return checkCron({ cron: cron.trim(), at: null, tz }, now);
  if (at !== undefined && cron === undefined) return { cron: null, at: await parseTime(at, tz, now), tz };
  throw badInput(
    "a schedule takes either --cron or --at",
    'give --at 23:00 to run once, or --cron "30 2 * * 1-5" to repeat',
  );
}

function checkZone(timeZone: string | undefined): string {
  try {
    const resolved = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    return timeZone ?? resolved ?? "UTC";
  } catch {
    throw badInput(`there is no time zone named "${timeZone}"`, "give one such as Europe/Berlin or UTC");
  }
}

async function checkCron(when: When & { cron: string }, now: number): Promise<When> {
  const { cron } = when;
  const refusal = (why: string): Error => badInput(`the cron expression "${cron}" ${why}`, CRON_HINT);
  const fields = cron.split(/\s+/).length;
  if (fields !== 5 && fields !== 6 && !cron.startsWith("@"))
    throw refusal("needs 5 fields, or 6 with seconds");
  const first = await ticksOf(when)
    .then((next) => next(now))
    .catch((error) => Promise.reject(refusal(`is not valid: ${messageOf(error).replace(/^Cron\w*: /, "")}`)));
  if (first === null) throw refusal("never comes due");
  return when;
}
