import fs from "node:fs";

export const TICKS_PER_SECOND = 100;

const entryBuffer = Buffer.allocUnsafe(4096);

/** Null if the process is gone, or closed to us. */
export function readEntry(pid: number, name: "stat" | "limits"): string | null {
  return unlessGone(() => readProc(`${pid}/${name}`) || null);
}

/** A short file of /proc, which gives all that it has to one read. */
export function readProc(name: string): string {
  const fd = fs.openSync(`/proc/${name}`, "r");
  try {
    return entryBuffer.toString("latin1", 0, fs.readSync(fd, entryBuffer));
  } finally {
    fs.closeSync(fd);
  }
}

// Another user's process may be closed to us, and then it is none of ours. Any other error is a failed look.
const NOT_OURS = new Set(["ENOENT", "ESRCH", "EACCES", "EPERM"]);

export function unlessGone<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (NOT_OURS.has((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}
