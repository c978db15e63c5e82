import fs from "node:fs";
import os from "node:os";
import { TICKS_PER_SECOND } from "./proc-entries.ts";
import type { ProcessIdentity } from "./table.ts";

// Past this many, reading the whole table costs no more.
const MAX_PIDS = 400;
// Well over what a machine with the default of 32,768 pids can do. Bigger machines have more pids.
const MAX_FORKS_PER_SECOND = 50_000;

/**
 * Linux hands pids out in order, so all that a young process has started lies between its own pid and the latest.
 * Gives that range, or null if the numbers may have come full circle or the kernel does not tell.
 */
export function pidsSince(first: ProcessIdentity): { from: number; to: number } | null {
  const to = kernelNumber("ns_last_pid");
  const ageSeconds = os.uptime() - Number(first.startTime) / TICKS_PER_SECOND;
  const isYoung = ageSeconds * MAX_FORKS_PER_SECOND < kernelNumber("pid_max");
  return isYoung && to >= first.pid && to - first.pid < MAX_PIDS ? { from: first.pid, to } : null;
}

function kernelNumber(name: string): number {
  try {
    return Number(fs.readFileSync(`/proc/sys/kernel/${name}`, "utf8"));
  } catch {
    return Number.NaN;
  }
}
