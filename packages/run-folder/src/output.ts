import fs from "node:fs";
import type { RunFolder } from "./paths.ts";

const CHUNK_BYTES = 1024 * 1024;
const NEWLINE = 10;

export function outputSize(run: RunFolder): number {
  return fs.statSync(run.output, { throwIfNoEntry: false })?.size ?? 0;
}

/** All that counts towards the limit on a run's output. */
export function loggedBytes(run: RunFolder): number {
  return Math.max(outputSize(run), fs.statSync(run.terminal, { throwIfNoEntry: false })?.size ?? 0);
}

/** Where the last `count` lines begin. */
export async function tailOffset(run: RunFolder, count: number): Promise<number> {
  const size = outputSize(run);
  if (count === 0 || size === 0) return size;
  const file = await fs.promises.open(run.output);
  try {
    const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
    let wanted = count;
    // The last byte is left out: a newline there ends a line and begins none.
    for (let end = size - 1; end > 0; end -= buffer.length) {
      const start = Math.max(0, end - buffer.length);
      const { bytesRead } = await file.read(buffer, 0, end - start, start);
      for (let at = bytesRead - 1; at >= 0; at--) {
        if (buffer[at] === NEWLINE && --wanted === 0) return start + at + 1;
      }
    }
    return 0;
  } finally {
    await file.close();
  }
}
