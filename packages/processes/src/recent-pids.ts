import os from "node:os";
import { readProc, TICKS_PER_SECOND } from "./proc-entries.ts";
import type { ProcessIdentity } from "./table.ts";

// Past this many, reading the whole table costs no more.
const MAX_PIDS = 400;
// Well over what a machine with the default of 32,768 pids can do. Bigger machines have more pids.
const MAX_FORKS_PER_SECOND = 50_000;

let pidMax: number | undefined;

/**
 * Linux hands pids out in order, so all that a young process has started lies between its own pid and the latest.
 * Says whether one of those pids matches, or null if the numbers may have come full circle or the kernel does not tell.
 */
export function anyPidSince(first: ProcessIdentity, matches: (pid: number) => boolean): boolean | null {
  const ageSeconds = os.uptime() - Number(first.startTime) / TICKS_PER_SECOND;
  pidMax ??= kernelNumber("pid_max");
  if (!(ageSeconds * MAX_FORKS_PER_SECOND < pidMax)) return null;
  // The latest is read again after each stretch, since a process may have forked and ended meanwhile.
  for (let next = first.pid; ; ) {
    const latest = kernelNumber("ns_last_pid");
    if (!(latest >= Math.max(first.pid, next - 1) && latest < first.pid + MAX_PIDS)) return null;
    if (latest < next) return false;
    for (; next <= latest; next++) if (matches(next)) return true;
  }
}

function kernelNumber(name: string): number {
  try {
    return Number(readProc(`sys/kernel/${name}`));
  } catch {
    return Number.NaN;
  }
}
