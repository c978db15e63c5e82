import fs from "node:fs";
import { until } from "./until.ts";

export const isAlive = (pid) => /\) [^ZX] /.test(readProc(pid, "stat"));

export const untilGone = (pid) => until(`process ${pid} is gone`, () => !isAlive(pid));

export function signal(pid, name) {
  if (!Number.isInteger(pid) || pid <= 1) throw new Error(`not a pid: ${pid}`);
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** A scratch folder has a random name, so only processes that descend from its test can carry it. */
export function processesUnder(dir) {
  const pids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const carries = (pid) => (readProc(pid, "environ") + readProc(pid, "cmdline") + cwdOf(pid)).includes(dir);
  return pids.map(Number).filter((pid) => pid !== process.pid && carries(pid));
}

export async function killProcessesUnder(dir) {
  await until(`no process is left under ${dir}`, () => {
    const left = processesUnder(dir);
    for (const pid of left) signal(pid, "SIGKILL");
    return left.length === 0;
  });
}

export function readProc(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

function cwdOf(pid) {
  try {
    return fs.readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    return "";
  }
}
