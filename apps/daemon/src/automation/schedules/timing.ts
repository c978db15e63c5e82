import { badInput, messageOf } from "@warden/base";
import type { NewSchedule, Schedule } from "@warden/protocol";

export type When = Pick<Schedule, "cron" | "at" | "tz">;

/** The first tick after a time, both in milliseconds. */
export type NextTick = (after: number) => number | null;

const CRON_HINT = 'give minute, hour, day, month and weekday, such as --cron "30 2 * * 1-5"';
const AT_HINT = 'give a time to come, such as --at "2030-01-31 09:00"';
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?$/;

export async function ticksOf({ cron, at, tz }: When): Promise<NextTick> {
  if (at !== null) return (after) => (Date.parse(at) > after ? Date.parse(at) : null);
  const { Cron } = await import("croner");
  const pattern = new Cron(cron ?? "", { timezone: tz });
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
  if (at !== undefined && cron === undefined) return { cron: null, at: await checkTime(at, tz, now), tz };
  throw badInput("a schedule takes either --cron or --at", CRON_HINT);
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

async function checkTime(text: string, timezone: string, now: number): Promise<string> {
  const [, day, clock, offset = ""] = ISO_TIME.exec(text.trim()) ?? [];
  // Date takes the 30th of February for a day in March.
  if (!day || !new Date(`${day}T${clock}Z`).toJSON()?.startsWith(day))
    throw badInput(`"${text}" is not a time`, AT_HINT);
  const { Cron } = await import("croner");
  const local = `${day}T${clock}`;
  const time = offset ? new Date(local + offset) : new Cron(local, { timezone }).nextRun(new Date(now));
  if (time && time.getTime() > now) return time.toISOString();
  throw badInput(`${text}${offset ? "" : ` in ${timezone}`} is not in the future`, AT_HINT);
}
