import { parseJson } from "@warden/base";
import { readIfPresent, replaceFile } from "@warden/files";
import type { AttemptFolder } from "./paths.ts";

/**
 * The most that the daily budgets leave to one run: all that is left, or in a pod its reserved share. Its runner holds
 * to this with no daemon.
 */
export interface DailyAllowance {
  /** The UTC day on which it was worked out. */
  day: string;
  /** On that day: the highest cost that the run may reach, over all its attempts. */
  untilUsd: number;
  /** On each later day: how much it may spend. */
  perDayUsd: number;
}

/** Replaces the allowance of the attempt's task. Null lifts it. */
export function reviseAllowance(attempt: AttemptFolder, allowance: DailyAllowance | null): void {
  replaceFile(attempt.allowance, JSON.stringify(allowance));
}

/** Undefined if the task's own still stands. */
export function readRevisedAllowance(attempt: AttemptFolder): DailyAllowance | null | undefined {
  return parseJson(readIfPresent(attempt.allowance) ?? "") as DailyAllowance | null | undefined;
}
