import { execFileSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";

export interface OutputPipe {
  /** The end to write to. The caller closes it once the command has it. */
  fd: number;
  /** Hands over all that has been written so far. */
  drain(): void;
  /** Lets this process end while others still hold the pipe. */
  release(): void;
}

// The most that a process can make a pipe hold, by default.
const PIPE_BYTES = 1 << 20;

/**
 * A pipe on the way to one of the run's logs. Given the log itself, `echo > /dev/stderr` would empty it.
 * It is a named one, since Node's own are sockets, which /dev/stderr cannot open at all. The caller removes the name.
 */
export function openOutputPipe(name: string, onData: (bytes: Buffer) => void): OutputPipe {
  execFileSync("mkfifo", ["-m", "600", name]);
  const source = fs.openSync(name, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const fd = fs.openSync(name, "w");

  const reader = new net.Socket({ fd: source, writable: false });
  function drain(): void {
    if (reader.destroyed) return;
    const buffer = Buffer.allocUnsafe(PIPE_BYTES);
    onData(buffer.subarray(0, readIfAny(source, buffer)));
  }
  reader.on("data", onData).on("error", () => {});
  process.once("exit", drain);
  return { fd, drain, release: () => void reader.unref() };
}

function readIfAny(fd: number, buffer: Buffer): number {
  try {
    return fs.readSync(fd, buffer);
  } catch {
    // The pipe is empty.
    return 0;
  }
}
