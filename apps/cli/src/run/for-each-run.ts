import { ERROR_CODES, toWardenError, type WardenError } from "@warden/base";
import type { Run } from "@warden/protocol";
import { printError } from "../terminal/print.ts";

// Each cancel may sit out a grace time, so they go side by side; but each takes a connection.
const AT_ONCE = 200;

export interface Acted {
  done: Run[];
  errors: WardenError[];
}

/** One run's refusal does not spare the others. `act` gives null for a run that needed nothing. */
export async function forEachRun(
  runs: Run[],
  act: (run: Run, index: number) => Promise<Run | null>,
): Promise<Acted> {
  const results: (Run | null)[] = [];
  const errors: WardenError[] = [];
  const queue = runs.entries();
  async function work(): Promise<void> {
    for (const [index, run] of queue) {
      results[index] = await act(run, index).catch((error: unknown) => {
        errors.push(toWardenError(error));
        return null;
      });
    }
  }
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, runs.length) }, work));
  return { done: results.filter((run) => run !== null), errors };
}

export function reportErrors(errors: WardenError[]): void {
  for (const error of new Map(errors.map((each) => [each.message, each])).values()) printError(error);
  if (errors[0]) process.exitCode = ERROR_CODES[errors[0].code].exit;
}
