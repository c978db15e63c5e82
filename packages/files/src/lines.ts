import fs from "node:fs";
import { PRIVATE_FILE } from "./write.ts";

/** Appends whole lines or nothing, so that a full disk leaves no half line for the next one to join. */
export function appendLines(file: string, values: unknown[]): void {
  const fd = fs.openSync(file, "a", PRIVATE_FILE);
  try {
    const { size } = fs.fstatSync(fd);
    try {
      fs.writeFileSync(fd, values.map((value) => `${JSON.stringify(value)}\n`).join(""));
    } catch (error) {
      fs.ftruncateSync(fd, size);
      throw error;
    }
  } finally {
    fs.closeSync(fd);
  }
}

export interface Line {
  text: string;
  /** The offset just past its newline. */
  end: number;
}

const CHUNK_BYTES = 256 * 1024;

/** Some complete lines from `offset` on; none only if there are none. A line still being written is left out. */
export function readLines(file: string, offset: number): Line[] {
  const available = (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) - offset;
  if (available <= 0) return [];
  const fd = fs.openSync(file, "r");
  try {
    for (let wanted = CHUNK_BYTES; ; wanted *= 4) {
      const buffer = Buffer.allocUnsafe(Math.min(wanted, available));
      const lines = splitLines(buffer.subarray(0, fs.readSync(fd, buffer, 0, buffer.length, offset)), offset);
      if (lines.length > 0 || wanted >= available) return lines;
    }
  } finally {
    fs.closeSync(fd);
  }
}

/** The complete lines of bytes that begin at `offset`, some at a time. A chunk may overwrite the one before it. */
export async function* streamLines(chunks: AsyncIterable<Buffer>, offset: number): AsyncGenerator<Line[]> {
  let position = offset;
  // Only a line that lies across chunks is copied.
  let unfinished: Buffer[] = [];
  for await (const chunk of chunks) {
    const [firstEnd, lastEnd] = [chunk.indexOf(10) + 1, chunk.lastIndexOf(10) + 1];
    if (firstEnd > 0) {
      const first = Buffer.concat([...unfinished, chunk.subarray(0, firstEnd)]);
      const others = splitLines(chunk.subarray(firstEnd), position + first.length);
      yield splitLines(first, position).concat(others);
      position += first.length + lastEnd - firstEnd;
      unfinished = [];
    }
    unfinished.push(Buffer.from(chunk.subarray(lastEnd)));
  }
}

function splitLines(bytes: Buffer, offset: number): Line[] {
  const lines: Line[] = [];
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
    lines.push({ text: bytes.toString("utf8", start, end), end: offset + end + 1 });
  }
  return lines;
}
