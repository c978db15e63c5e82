import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf } from "@warden/base";
import { namesIn, readIfPresent } from "@warden/files";
import { shellQuote } from "@warden/processes";
import type { CgroupFolder, LimitName, Limits } from "@warden/run-folder";

/**
 * The work is in this child of the cgroup that has the limits. Its cgroup namespace begins there, so it cannot mount
 * the files that hold them.
 */
const LEAF = "work";
const CPU_PERIOD_US = 100_000;
const REMOVAL_PATIENCE_MS = 2000;

/** Makes a cgroup with those limits, or throws. */
export function makeCgroup({ folder, version, limited }: CgroupFolder, limits: Limits): void {
  // This flag creates no file, so a folder that is no cgroup never passes for one.
  const write = (file: string, value: number | string): void =>
    fs.writeFileSync(path.join(folder, file), String(value), { flag: "r+" });
  if (!fs.existsSync(folder)) fs.mkdirSync(folder);
  for (const name of limited) {
    const { required, optional } = settingsOf(version, name, limits);
    for (const [file, value] of Object.entries(required)) write(file, value);
    for (const [file, value] of Object.entries(optional))
      if (fs.existsSync(path.join(folder, file))) write(file, value);
  }
  fs.mkdirSync(path.join(folder, LEAF), { recursive: true });
}

/** Shell code that moves its shell into the cgroup. */
export function joinCommand({ folder }: CgroupFolder): string {
  return `echo 0 >${shellQuote(path.join(folder, LEAF, "cgroup.procs"))}`;
}

export function hasKilledForMemory({ folder }: CgroupFolder): boolean {
  // Under v1 a kill is counted only in the cgroup of its victim.
  const files = ["memory.events", `${LEAF}/memory.oom_control`];
  return files.some((file) => /^oom_kill [1-9]/m.test(readIfPresent(path.join(folder, file)) ?? ""));
}

/** Waits a moment for its last processes, which die a little after bwrap. Throws if it is still in use then. */
export async function removeCgroup(folder: string): Promise<void> {
  for (const deadline = Date.now() + REMOVAL_PATIENCE_MS; ; await sleep(10)) {
    try {
      return removeTree(folder);
    } catch (error) {
      if (errnoOf(error) !== "EBUSY" || Date.now() > deadline) throw error;
    }
  }
}

/** The files of a cgroup cannot be deleted, and go with its folder. */
function removeTree(folder: string): void {
  for (const child of namesIn(folder).map((name) => path.join(folder, name)))
    if (fs.statSync(child, { throwIfNoEntry: false })?.isDirectory()) removeTree(child);
  try {
    fs.rmdirSync(folder);
  } catch (error) {
    if (errnoOf(error) !== "ENOENT") throw error;
  }
}

type Values = Record<string, number | string>;

/** A kernel that does not count swap has no file for it. */
function settingsOf(
  version: 1 | 2,
  name: LimitName,
  { memory, cpus, pids }: Limits,
): { required: Values; optional: Values } {
  const quota = Math.round(cpus * CPU_PERIOD_US);
  const ofV1: Record<LimitName, Values> = {
    memory: { "memory.use_hierarchy": 1, "memory.limit_in_bytes": memory },
    cpus: { "cpu.cfs_period_us": CPU_PERIOD_US, "cpu.cfs_quota_us": quota },
    pids: { "pids.max": pids },
  };
  const ofV2: Record<LimitName, Values> = {
    memory: { "memory.max": memory },
    cpus: { "cpu.max": `${quota} ${CPU_PERIOD_US}` },
    pids: { "pids.max": pids },
  };
  const noSwap: Values = version === 1 ? { "memory.memsw.limit_in_bytes": memory } : { "memory.swap.max": 0 };
  return { required: (version === 1 ? ofV1 : ofV2)[name], optional: name === "memory" ? noSwap : {} };
}
