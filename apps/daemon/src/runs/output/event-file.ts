import { crc32 } from "node:zlib";
import { parseJson, WardenError } from "@warden/base";
import type { Line } from "@warden/files";
import type { RunEvent } from "@warden/protocol";
import type { RunFolder } from "@warden/run-folder";
import type { EventsChecksum } from "../history.ts";

export type StoredEvent = RunEvent & {
  /** How far its sources had been read. Each line carries this, so that it can never disagree with the file. */
  read: {
    /** The number of the last change of state. */
    change: number;
    /** The attempt whose report is being read, and the offset in it. */
    attempt: number;
    offset: number;
  };
};

/** How an event file stands at the end of one of its lines. */
export type Progress = EventsChecksum & StoredEvent["read"] & Pick<RunEvent, "seq" | "time">;

export const NO_EVENTS: Progress = { seq: 0, time: "", change: 0, attempt: 0, offset: 0, bytes: 0, crc: 0 };

/** For one pass over an event file. A new buffer for each chunk would have the whole heap collected again and again. */
export function chunkBuffer(): Buffer {
  return Buffer.allocUnsafeSlow(128 << 10);
}

function parseStoredEvent(text: string): StoredEvent | null {
  const event = parseJson(text) as Partial<StoredEvent> | null | undefined;
  const isWhole = typeof event?.seq === "number" && event.time && event.type && event.data && event.read;
  return isWhole ? (event as StoredEvent) : null;
}

/**
 * The JSON of a line's event as the API gives it, or null if the line is not that of the event numbered `seq`. It is for a
 * file that has been verified, and does not parse the line: `seq` is always written first, and `read` last.
 */
export function eventJsonOf(text: string, seq: number): string | null {
  const end = text.lastIndexOf(',"read":{');
  return end > 0 && text.startsWith(`{"seq":${seq},`) && text.endsWith("}}")
    ? `${text.slice(0, end)}}`
    : null;
}

export function afterEvent(before: Progress, event: StoredEvent, text = JSON.stringify(event)): Progress {
  const line = Buffer.from(`${text}\n`);
  const { seq, time, read } = event;
  return { seq, time, ...read, bytes: before.bytes + line.length, crc: crc32(line, before.crc) };
}

/** Null if the line is not the event that comes next. */
export function afterLine(before: Progress, { text, end }: Line): Progress | null {
  const event = parseStoredEvent(text);
  const after = event?.seq === before.seq + 1 ? afterEvent(before, event, text) : null;
  return after?.bytes === end ? after : null;
}

export class DamagedEvents extends WardenError {
  constructor({ events }: RunFolder, bundle?: string) {
    super(
      "events_damaged",
      `the event file ${events}${bundle ? `, archived in ${bundle},` : ""} is damaged, and cannot be rebuilt`,
      `restore ${bundle ? "that bundle" : "the run's folder"} from a backup; \`warden show\` and \`warden logs\` do not need the file`,
    );
  }
}
