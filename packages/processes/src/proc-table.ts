import fs from "node:fs";
import { markInCommand } from "./mark.ts";
import { readEntry, TICKS_PER_SECOND, unlessGone } from "./proc-entries.ts";
import { anyPidSince } from "./recent-pids.ts";
import type { Executable, ProcessIdentity, ProcessInfo, ProcessTable, ResourceUsage } from "./table.ts";

// Positions in /proc/PID/stat, counted from the field after the name.
const STAT = {
  state: 0,
  parent: 1,
  group: 2,
  tty: 4,
  flags: 6,
  user: 11,
  system: 12,
  threads: 17,
  startTime: 19,
};
const KERNEL_THREAD = 0x200000;
const DELETED = " (deleted)";

/** Linux. The reads are synchronous: /proc is memory, and a trip through the thread pool costs more than they do. */
export function procTable(): ProcessTable {
  const bootId = fs.readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim();
  const limitCarriesMark = /^Max file locks +\S+ +unlimited/m.test(readEntry(process.pid, "limits") ?? "");
  const markOf = limitCarriesMark ? markInLimits : markInEnviron;

  function inspect(pid: number): ProcessInfo | null {
    const stat = readEntry(pid, "stat");
    if (stat === null) return null;
    const fields = statFields(stat);
    const state = fields[STAT.state];
    // A process whose first thread has ended shows as a zombie while its other threads work on.
    if ((state === "Z" || state === "X") && Number(fields[STAT.threads]) <= 1) return null;
    return {
      pid,
      parent: Number(fields[STAT.parent]),
      group: Number(fields[STAT.group]),
      startTime: fields[STAT.startTime] ?? "",
      name: stat.slice(stat.indexOf("(") + 1, stat.lastIndexOf(")")),
      stopped: state === "T",
      hasTerminal: fields[STAT.tty] !== "0",
      mark: Number(fields[STAT.flags]) & KERNEL_THREAD ? null : markOf(pid),
    };
  }

  function isMarkAlive(mark: string, first: ProcessIdentity): boolean | null {
    if (!limitCarriesMark || first.bootId !== bootId) return null;
    // Most are gone, and an exception for each would cost more than all the rest.
    return anyPidSince(
      first,
      (pid) => fs.existsSync(`/proc/${pid}`) && markOf(pid) === mark && inspect(pid) !== null,
    );
  }

  return {
    bootId: () => bootId,
    isMarkAlive,
    inspect: async (pid) => inspect(pid),
    list: async () =>
      fs.readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (inspect(Number(name)) ?? []) : [])),
    executable: async (pid) => executableOf(pid),
    usage: async (pid) => usageOf(pid),
    shellStartTime: "read -r started </proc/$$/stat",
    parseStartTime: (started) => statFields(started)[STAT.startTime] ?? "",
  };
}

function executableOf(pid: number): Executable {
  const link = `/proc/${pid}/exe`;
  const target = fs.readlinkSync(link);
  return target.endsWith(DELETED)
    ? { path: target.slice(0, -DELETED.length), pinned: link }
    : { path: target, pinned: target };
}

function usageOf(pid: number): ResourceUsage {
  const fields = statFields(fs.readFileSync(`/proc/${pid}/stat`, "latin1"));
  const limit = /^Max open files +(\d+)/m.exec(readEntry(pid, "limits") ?? "")?.[1];
  return {
    cpuSeconds: (Number(fields[STAT.user]) + Number(fields[STAT.system])) / TICKS_PER_SECOND,
    descriptors: fs.readdirSync(`/proc/${pid}/fd`).length,
    descriptorLimit: limit ? Number(limit) : null,
  };
}

function markInLimits(pid: number): string | null {
  return /^Max file locks +(\d+)/m.exec(readEntry(pid, "limits") ?? "")?.[1] ?? null;
}

function markInEnviron(pid: number): string | null {
  const read = (name: string): string => fs.readFileSync(`/proc/${pid}/${name}`, "latin1");
  return unlessGone(() => markInCommand(`${read("cmdline")}\0${read("environ")}`));
}

// The name may hold spaces and brackets of its own.
function statFields(stat: string): string[] {
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}
