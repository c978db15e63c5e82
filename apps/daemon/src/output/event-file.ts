import fs from "node:fs";
import { readLines } from "@warden/files";
import { parseJson, type RunEvent } from "@warden/protocol";

/** How far the events have got. Each line carries it, so that it can never disagree with the file. */
export interface Progress {
  seq: number;
  /** The number of the last change of state. */
  change: number;
  /** The attempt whose report is being read, and the offset in it. */
  attempt: number;
  offset: number;
}

export interface StoredEvent extends RunEvent {
  read: Omit<Progress, "seq">;
}

const TAIL_BYTES = 16 * 1024;

/** Reads it off the last whole line, and drops what a crash left after that. */
export function recoverProgress(file: string): Progress {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  for (let span = TAIL_BYTES; ; span *= 8) {
    const start = Math.max(0, size - span);
    const last = lastEventFrom(file, start);
    if (!last && start > 0) continue;
    if ((last?.end ?? 0) < size) fs.truncateSync(file, last?.end ?? 0);
    return last ? { seq: last.event.seq, ...last.event.read } : { seq: 0, change: 0, attempt: 0, offset: 0 };
  }
}

export function parseStoredEvent(text: string): StoredEvent | null {
  const event = parseJson(text) as Partial<StoredEvent> | null | undefined;
  return typeof event?.seq === "number" && event.read ? (event as StoredEvent) : null;
}

function lastEventFrom(file: string, start: number): { event: StoredEvent; end: number } | null {
  let last = null;
  for (
    let lines = readLines(file, start);
    lines.length > 0;
    lines = readLines(file, lines.at(-1)?.end ?? 0)
  ) {
    for (const { text, end } of lines) {
      const event = parseStoredEvent(text);
      if (event) last = { event, end };
    }
  }
  return last;
}
