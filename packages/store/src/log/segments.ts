import fs from "node:fs";
import path from "node:path";
import { isEnvironmental } from "../damage.ts";
import { isFolder } from "../disk.ts";
import type { Line, Position, StoredLine } from "../format/line.ts";
import { unseal } from "../format/sealed.ts";

/** Bytes that are not a valid line. `terminated` tells whether a newline ends them. */
export interface InvalidBytes extends Position {
  line: null;
  text: string;
  terminated: boolean;
}

export type Decode = (text: string) => Line | null;

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;

export function segmentName(segment: number): string {
  return `seg-${String(segment).padStart(6, "0")}.ndjson`;
}

export function listSegments(folder: string): number[] {
  const names = isFolder(folder) ? fs.readdirSync(folder) : [];
  return names
    .filter((name) => name === segmentName(Number.parseInt(name.slice(4), 10)))
    .map((name) => Number.parseInt(name.slice(4), 10))
    .sort((a, b) => a - b);
}

/** Everything from a position to the end of the last segment, valid or not. */
export function* readLog(
  folder: string,
  from: Position,
  decode: Decode = unseal<Line>,
): Generator<StoredLine | InvalidBytes> {
  for (const segment of listSegments(folder)) {
    if (segment < from.segment) continue;
    yield* readSegment(folder, segment, segment === from.segment ? from.offset : 0, decode);
  }
}

function* readSegment(
  folder: string,
  segment: number,
  from: number,
  decode: Decode,
): Generator<StoredLine | InvalidBytes> {
  const fd = fs.openSync(path.join(folder, segmentName(segment)), "r");
  try {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let offset = from; ; ) {
      const chunk = readChunk(fd, buffer, offset);
      if (!chunk) return yield { line: null, text: "", terminated: true, segment, offset };
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        const text = chunk.toString("utf8", start, end);
        const line = decode(text);
        yield line && Number.isInteger(line.seq) && typeof line.op === "string"
          ? { line, text, segment, offset: offset + start, nextOffset: offset + end + 1 }
          : { line: null, text, terminated: true, segment, offset: offset + start };
        start = end + 1;
      }
      offset += start;
      if (chunk.length < buffer.length) {
        const text = chunk.toString("utf8", start);
        if (text) yield { line: null, text, terminated: false, segment, offset };
        return;
      }
      if (start === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
    }
  } finally {
    fs.closeSync(fd);
  }
}

/** Null where the disk cannot give the bytes back. */
export function readChunk(fd: number, buffer: Buffer, offset: number): Buffer | null {
  try {
    let filled = 0;
    for (let got = -1; got !== 0 && filled < buffer.length; filled += got) {
      got = fs.readSync(fd, buffer, filled, buffer.length - filled, offset + filled);
    }
    return buffer.subarray(0, filled);
  } catch (error) {
    if (isEnvironmental(error)) throw error;
    return null;
  }
}
