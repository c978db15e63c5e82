import fs from "node:fs";

/** Resident now, and at its peak. */
export function memoryOf(pid: number): { megabytes: number; peakMegabytes: number } {
  const status = fs.readFileSync(`/proc/${pid}/status`, "utf8");
  const read = (name: string): number =>
    (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
  return { megabytes: read("VmRSS"), peakMegabytes: read("VmHWM") };
}

/** Of all its threads. /proc/PID/stat counts in ticks of 10 ms, which is too coarse for an idle process. */
export function cpuMillisecondsOf(pid: number): number {
  const nanoseconds = fs
    .readdirSync(`/proc/${pid}/task`)
    .map((thread) => Number.parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10));
  return nanoseconds.reduce((sum, each) => sum + each, 0) / 1e6;
}
