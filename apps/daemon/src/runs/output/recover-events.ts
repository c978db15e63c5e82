import fs from "node:fs";
import { readLines } from "@warden/files";
import { isClosed } from "@warden/protocol";
import type { RunFolder } from "@warden/run-folder";
import type { EventsChecksum } from "../history.ts";
import type { RunRecord } from "../record.ts";
import { deriveEvents } from "./derive-events.ts";
import { afterLine, DamagedEvents, NO_EVENTS, type Progress } from "./event-file.ts";
import { finalChecksum } from "./verify-events.ts";

/**
 * Cuts the event file back to a point from which catching up restores it exactly, and returns that point. `known` is
 * what the file is known to have begun with. If there is no such point, it throws and leaves the file as it is.
 */
export function recoverEvents(folder: RunFolder, record: RunRecord, known?: EventsChecksum): Progress {
  const start = [soundPrefix(folder.events, known), NO_EVENTS].find((from) =>
    canRebuild(folder, record, from, known),
  );
  if (!start) throw new DamagedEvents(folder);
  const size = fs.statSync(folder.events, { throwIfNoEntry: false })?.size ?? 0;
  if (size > start.bytes) fs.truncateSync(folder.events, start.bytes);
  return start;
}

function soundPrefix(file: string, known: EventsChecksum | undefined): Progress {
  let progress = NO_EVENTS;
  for (let lines = readLines(file, 0); lines.length > 0; lines = readLines(file, progress.bytes)) {
    for (const line of lines) {
      const next = afterLine(progress, line);
      if (!next) return progress;
      const reachesKnown = known && progress.bytes < known.bytes && next.bytes >= known.bytes;
      if (reachesKnown && !matches(next, known)) return NO_EVENTS;
      progress = next;
    }
  }
  return progress;
}

function canRebuild(
  folder: RunFolder,
  record: RunRecord,
  from: Progress,
  known: EventsChecksum | undefined,
): boolean {
  // Without a checksum, nothing shows whether the report of a closed run has been cut short as well.
  const hasReports = record.command === null || record.interactive;
  const distrustsReports = hasReports && isClosed(record.state) && !finalChecksum(record);
  if (distrustsReports && from.attempt !== 0) return false;
  let isProven = from.bytes >= (known?.bytes ?? 0);
  try {
    for (const { progress } of deriveEvents(folder, record, from)) {
      if (distrustsReports && progress.attempt !== 0) return false;
      isProven ||= matches(progress, known);
    }
  } catch (error) {
    if (error instanceof DamagedEvents) return false;
    throw error;
  }
  return isProven;
}

function matches({ bytes, crc }: Progress, known: EventsChecksum | undefined): boolean {
  return bytes === known?.bytes && crc === known.crc;
}
