import { readIfPresent, replaceFile } from "@warden/files";
import type { AttemptFolder } from "./paths.ts";

/** Says how much of the run's cap its children hold, and so is not its own to spend. */
export function writeLent(attempt: AttemptFolder, usd: number): void {
  replaceFile(attempt.lent, `${usd}\n`);
}

export function readLent(attempt: AttemptFolder): number {
  return Number(readIfPresent(attempt.lent));
}
