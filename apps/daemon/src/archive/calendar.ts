const DAY_MS = 86_400_000;
const PLAIN_DAYS = 10;

/** Days are UTC, and written so that they compare as text. */
export function dayOf(time: number | string): string {
  return new Date(time).toISOString().slice(0, 10);
}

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
