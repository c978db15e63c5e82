import { execFileSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import { PRIVATE_FILE } from "@warden/files";
import type { AttemptFolder } from "@warden/run-folder";

export interface OutputPipe {
  /** The end to write to. The caller closes it once the command has it. */
  fd: number;
  /** Copies all that has been written so far. */
  drain(): void;
  /** Lets this process end while others still hold the pipe. */
  release(): void;
}

// The most that a process can make a pipe hold, by default.
const PIPE_BYTES = 1 << 20;

/**
 * A pipe to the run's log. Given the log itself, `echo > /dev/stderr` would empty it.
 * It is a named one, since Node's own are sockets, which /dev/stderr cannot open at all.
 */
export function openOutputPipe({ pipe, run }: AttemptFolder): OutputPipe {
  const log = fs.openSync(run.output, "a", PRIVATE_FILE);
  execFileSync("mkfifo", ["-m", "600", pipe]);
  const source = fs.openSync(pipe, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const fd = fs.openSync(pipe, "w");
  fs.rmSync(pipe);

  const reader = new net.Socket({ fd: source, writable: false });
  const copy = (bytes: Buffer): void => unlessItFails(() => fs.writeFileSync(log, bytes));
  function drain(): void {
    if (reader.destroyed) return;
    const buffer = Buffer.allocUnsafe(PIPE_BYTES);
    unlessItFails(() => copy(buffer.subarray(0, fs.readSync(source, buffer))));
  }
  reader.on("data", copy).on("error", () => {});
  process.once("exit", drain);
  return { fd, drain, release: () => void reader.unref() };
}

// An empty pipe and a full disk are both no reason to end the work.
function unlessItFails(action: () => void): void {
  try {
    action();
  } catch {}
}
