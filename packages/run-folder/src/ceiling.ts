import { readIfPresent, replaceFile } from "@warden/files";
import { parseJson } from "@warden/protocol";
import type { AttemptFolder } from "./paths.ts";

/** What the daily budgets leave to one run, if no other spends. Its runner holds to this with no daemon. */
export interface Ceiling {
  /** The UTC day on which it was worked out. */
  day: string;
  /** On that day: the highest cost that the run may reach, over all its attempts. */
  untilUsd: number;
  /** On each later day: how much it may spend. */
  perDayUsd: number;
}

/** Replaces the ceiling of the attempt's task. Null lifts it. */
export function reviseCeiling(attempt: AttemptFolder, ceiling: Ceiling | null): void {
  replaceFile(attempt.ceiling, JSON.stringify(ceiling));
}

/** Undefined if the task's own still stands. */
export function readRevisedCeiling(attempt: AttemptFolder): Ceiling | null | undefined {
  return parseJson(readIfPresent(attempt.ceiling) ?? "") as Ceiling | null | undefined;
}
