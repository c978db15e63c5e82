import { DAY_MS } from "@warden/base";

const PLAIN_DAYS = 10;

/** Whether runs that ended on `day` belong in the archive: it is before yesterday. */
export function isDue(day: string, today: string): boolean {
  return ageOf(day, today) > 1;
}

export function isOld(day: string, today: string): boolean {
  return ageOf(day, today) > PLAIN_DAYS;
}

function ageOf(day: string, today: string): number {
  return (Date.parse(today) - Date.parse(day)) / DAY_MS;
}
