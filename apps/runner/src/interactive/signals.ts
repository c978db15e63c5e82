import fs from "node:fs";
import path from "node:path";
import { parseJson } from "@warden/base";
import { PRIVATE_FILE } from "@warden/files";
import { SIGNAL_INDEX, type Signal } from "@warden/harnesses";

const { O_RDONLY, O_WRONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
const ENTRY = /^(signal\.\w{1,40}) (\w{1,40})$/;
const INDEX_CHUNK_BYTES = 16 * 1024;
const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;
const REPLY_PATIENCE_MS = 1000;

/**
 * The folder through which hooks and the runner talk. The harness can write anything there, so no link is followed,
 * no read can block, and every size has a bound.
 */
export class Signals {
  readonly #dir: string;
  readonly #index: number;
  #offset = 0;

  constructor(dir: string) {
    this.#dir = dir;
    const index = path.join(dir, SIGNAL_INDEX);
    fs.rmSync(index, { force: true });
    this.#index = fs.openSync(index, "wx+", PRIVATE_FILE);
  }

  /** Some of those that have come since the last call, in order. */
  take(): Signal[] {
    const buffer = Buffer.allocUnsafe(INDEX_CHUNK_BYTES);
    const bytes = buffer.subarray(0, fs.readSync(this.#index, buffer, 0, buffer.length, this.#offset));
    const end = bytes.lastIndexOf(10) + 1 || (bytes.length === buffer.length ? bytes.length : 0);
    this.#offset += end;
    return bytes
      .toString("utf8", 0, end)
      .split("\n")
      .flatMap((line) => {
        const [, name, kind] = ENTRY.exec(line) ?? [];
        return name && kind ? (this.#collect(name, kind) ?? []) : [];
      });
  }

  post(name: string, content: string): void {
    const draft = path.join(this.#dir, `draft.${name}`);
    const fd = fs.openSync(draft, "wx", PRIVATE_FILE);
    try {
      fs.writeFileSync(fd, content);
      // In a container, the harness may be another user.
      const { uid, gid } = fs.statSync(this.#dir);
      if (uid !== process.getuid?.()) fs.fchownSync(fd, uid, gid);
    } finally {
      fs.closeSync(fd);
    }
    fs.renameSync(draft, path.join(this.#dir, name));
  }

  close(): void {
    fs.closeSync(this.#index);
  }

  #collect(name: string, kind: string): Signal | null {
    const file = path.join(this.#dir, name);
    return consume(file, O_RDONLY, (fd) => {
      const stat = fs.fstatSync(fd);
      const buffer = Buffer.allocUnsafe(stat.isFile() ? Math.min(stat.size, MAX_PAYLOAD_BYTES) : 0);
      const text = buffer.toString("utf8", 0, buffer.length && fs.readSync(fd, buffer, 0, buffer.length, 0));
      const reply = (output: unknown): boolean => replyTo(`${file}.reply`, output);
      return {
        id: name.replace("signal.", ""),
        kind,
        payload: parseJson(text) ?? text,
        at: stat.mtimeMs,
        reply,
      };
    });
  }
}

/** A pipe that no hook reads any more cannot be opened. */
function replyTo(pipe: string, output: unknown): boolean {
  const isWritten = consume(pipe, O_WRONLY, (fd) => {
    if (!fs.fstatSync(fd).isFIFO()) return false;
    let rest = Buffer.from(`${output === null ? "" : JSON.stringify(output)}\n`);
    // A reply that is larger than the pipe goes in as fast as the hook takes it out.
    for (const deadline = Date.now() + REPLY_PATIENCE_MS; rest.length > 0 && Date.now() < deadline; ) {
      rest = rest.subarray(attempt(() => fs.writeSync(fd, rest)) ?? 0);
    }
    return rest.length === 0;
  });
  return isWritten ?? false;
}

/** Opens a file, uses it once, and deletes it. Null if it cannot be had. */
function consume<Result>(file: string, flags: number, use: (fd: number) => Result): Result | null {
  const fd = attempt(() => fs.openSync(file, flags | O_NOFOLLOW | O_NONBLOCK));
  attempt(() => fs.unlinkSync(file));
  if (fd === null) return null;
  try {
    return attempt(() => use(fd));
  } finally {
    fs.closeSync(fd);
  }
}

function attempt<Result>(action: () => Result): Result | null {
  try {
    return action();
  } catch {
    return null;
  }
}
