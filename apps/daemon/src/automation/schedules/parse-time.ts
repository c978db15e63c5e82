import { badInput, DAY_MS, dayOf, parseDuration } from "@warden/base";
import { LIMITS } from "@warden/protocol";

const HINT = 'give a time in the future, such as 23:00, "tomorrow 9am", "in 2h" or "2030-01-31 09:00"';
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?$/;
const CLOCK = /^(?:(today|tomorrow) (?:at )?)?(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?(am|pm)?$/;
const SPELT_UNIT = /(?<![a-z])(sec(?:ond)?|min(?:ute)?|hour|hr|day)s?(?![a-z])/g;

/** Reads when a one-time schedule is to fire, and gives it in ISO 8601. */
export async function parseTime(typed: string, timezone: string, now: number): Promise<string> {
  const text = typed.trim().replace(/\s+/g, " ");
  const words = text.toLowerCase();
  const candidates = afterDelay(words, now) ?? (await onCalendar(clockTimes(words, timezone, now) ?? [text]));
  if (!candidates) throw badInput(`"${typed}" is not a time`, HINT);
  const time = candidates.find((each) => each > now);
  if (time !== undefined) return new Date(time).toISOString();
  const isInZone = !words.startsWith("in ") && !ISO_TIME.exec(text)?.[3];
  throw badInput(`${typed}${isInZone ? ` in ${timezone}` : ""} is not in the future`, HINT);

  async function onCalendar(times: string[]): Promise<number[] | null> {
    const { Cron } = await import("croner");
    const instants: number[] = [];
    for (const each of times) {
      const [, day, clock, offset] = ISO_TIME.exec(each) ?? [];
      const local = `${day}T${clock}`;
      // Date takes the 30th of February for a day in March.
      if (!day || !new Date(`${local}Z`).toJSON()?.startsWith(day)) return null;
      const instant = offset
        ? new Date(local + offset)
        : new Cron(local, { timezone }).nextRun(new Date(now));
      if (instant) instants.push(instant.getTime());
    }
    return instants;
  }
}

/** Reads `in 2h` and `in 90 minutes`. It refuses `in 30`, which could be in any unit. */
function afterDelay(words: string, now: number): number[] | null {
  const delay = /^in (.*[a-z])$/.exec(words)?.[1];
  const ms = delay === undefined ? null : parseDuration(delay.replace(SPELT_UNIT, (unit) => unit.charAt(0)));
  return ms === null || ms > LIMITS.durationMs ? null : [now + ms];
}

/** Gives `23:00`, `9am` or `tomorrow 9:30` each date that it may mean, the earliest first. */
function clockTimes(words: string, timeZone: string, now: number): string[] | null {
  const [, day, hours, minutes, seconds = "00", half] = CLOCK.exec(words) ?? [];
  const hour = Number(hours);
  if (half ? hour < 1 || hour > 12 : minutes === undefined || hour > 23) return null;
  const hourOfDay = half ? (hour % 12) + (half === "pm" ? 12 : 0) : hour;
  const clock = `${String(hourOfDay).padStart(2, "0")}:${minutes ?? "00"}:${seconds}`;
  const daysAhead = day === undefined ? [0, 1] : [day === "today" ? 0 : 1];
  return daysAhead.map((days) => `${dayOf(dateIn(timeZone, now) + days * DAY_MS)}T${clock}`);
}

/** The zone's present date, as its midnight in UTC. */
function dateIn(timeZone: string, now: number): number {
  const parts = new Intl.DateTimeFormat("en", { timeZone }).formatToParts(now);
  const part = (name: string): number => Number(parts.find(({ type }) => type === name)?.value);
  return Date.UTC(part("year"), part("month") - 1, part("day"));
}
