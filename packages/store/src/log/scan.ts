import path from "node:path";
import type { Finding } from "@warden/protocol";
import { type FindingCode, finding } from "../damage.ts";
import type { Line, Link, Position, StoredLine } from "../format/line.ts";
import { type Decode, type InvalidBytes, readLog, segmentName } from "./segments.ts";

export interface ScanOptions {
  from: Position;
  /** The line before `from`, where it is known. */
  after: Link | null;
  /** Lines up to this sequence number must be there. */
  acknowledged: number;
  /** False where no index says how far acknowledgements went, so that later lines may have had one too. */
  exact: boolean;
  decode?: Decode;
  onLine(stored: StoredLine): void;
}

export interface Scan {
  /** Damage only. */
  findings: Finding[];
  /** The highest sequence number among the lines that count. */
  seq: number;
  /** Where the last line that counts ends. */
  end: Position;
  /** Whether what follows `end` is a write that was never acknowledged. */
  torn: boolean;
}

/** Checks each line and the chain between them, and tells a torn last commit from damage. */
export function scanLog(folder: string, options: ScanOptions): Scan {
  const scan: Scan = { findings: [], seq: options.after?.seq ?? 0, end: options.from, torn: false };
  const accept = (stored: StoredLine): void => {
    scan.seq = Math.max(scan.seq, stored.line.seq);
    scan.end = { segment: stored.segment, offset: stored.nextOffset };
    options.onLine(stored);
  };
  let previous = options.after;
  let afterInvalid = false;
  let tail: Tail = newTail();

  for (const piece of readLog(folder, options.from, options.decode)) {
    const problem = problemOf(piece, previous, afterInvalid);
    const isAcknowledged = scan.seq < options.acknowledged;
    if (problem) {
      const place = {
        collection: path.basename(folder),
        file: segmentName(piece.segment),
        offset: piece.offset,
      };
      const found = finding(problem.code, { ...place, ids: problem.ids }, problem.message);
      (isAcknowledged ? scan.findings : tail.findings).push(found);
    }
    afterInvalid = !piece.line;
    previous = piece.line ?? previous;
    if (isAcknowledged) {
      if (piece.line) accept(piece);
      continue;
    }
    // A commit starts only once the one before is synced, so a crash cannot damage any but the last.
    if (problem?.code === "fork" || (piece.line && tail.lines.at(-1)?.line.end)) tail.damaged = true;
    if (problem && !options.exact && (piece.line || piece.terminated)) tail.damaged = true;
    if (piece.line) tail.lines.push(piece);
    if (piece.line?.end && tail.findings.length === 0) {
      tail.lines.forEach(accept);
      tail = newTail();
    }
  }

  if (!tail.damaged) return { ...scan, torn: tail.lines.length + tail.findings.length > 0 };
  tail.lines.forEach(accept);
  return { ...scan, findings: [...scan.findings, ...tail.findings] };
}

/** The ids that can still be read in destroyed lines. They may be wrong themselves. */
function idsIn(text: string): string[] {
  return [...text.matchAll(/"id":"([^"\\]+)","rev":\d+,"op"/g)].map(([, id = ""]) => id);
}

export function describeMissing(first: number, last: number): string {
  return first === last ? `line ${first} is missing` : `lines ${first} to ${last} are missing`;
}

interface Tail {
  lines: StoredLine[];
  findings: Finding[];
  damaged: boolean;
}

interface Problem {
  code: FindingCode;
  ids: string[];
  message: string;
}

function newTail(): Tail {
  return { lines: [], findings: [], damaged: false };
}

function problemOf(
  piece: StoredLine | InvalidBytes,
  previous: Link | null,
  afterInvalid: boolean,
): Problem | null {
  if (!piece.line) {
    const message = piece.terminated ? "a line does not match its checksum" : "the last line is cut short";
    return { code: "bad_checksum", ids: idsIn(piece.text), message };
  }
  const { line } = piece;
  const expected = previous ? previous.seq + 1 : firstSeqFor(line);
  if (line.seq > expected) {
    if (afterInvalid) return null;
    const message = describeMissing(expected, line.seq - 1);
    return { code: "sequence_gap", ids: line.prev_id ? [line.prev_id] : [], message };
  }
  if (line.seq === expected && (!previous || line.prev === previous.sum)) return null;
  const message = `line ${line.seq}, by ${line.writer}, does not continue from line ${previous?.seq} before it`;
  return { code: "fork", ids: [line.id], message };
}

function firstSeqFor(line: Line): number {
  return line.op === "base" ? line.seq : 1;
}
