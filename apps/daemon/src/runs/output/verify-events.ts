import { crc32 } from "node:zlib";
import { streamLines } from "@warden/files";
import type { RunFiles } from "@warden/run-folder";
import type { EventsChecksum } from "../history.ts";
import type { RunRecord } from "../record.ts";
import { lastChange } from "../transitions.ts";
import { afterLine, chunkBuffer, NO_EVENTS, type Progress } from "./event-file.ts";

/** Whether the event file of a closed run has all its events and nothing else, in whichever tier it lies. */
export async function hasAllEvents(files: RunFiles, record: RunRecord): Promise<boolean> {
  const expected = finalChecksum(record);
  if (!expected) return endsWithClose(files, record);
  const { size, crc } = await measureEvents(files, expected.bytes);
  return size === expected.bytes && crc === expected.crc;
}

/** The file's size, and the checksum of its first `bytes`. */
export async function measureEvents(files: RunFiles, bytes: number): Promise<{ size: number; crc: number }> {
  let [size, crc] = [0, 0];
  for await (const chunk of files.read(files.folder.events, 0, chunkBuffer())) {
    if (size < bytes) crc = crc32(chunk.subarray(0, bytes - size), crc);
    size += chunk.length;
  }
  return { size, crc };
}

/** The record's checksum, if that covers its last change. */
export function finalChecksum(record: RunRecord): EventsChecksum | null {
  const { events } = record.internal;
  return events && events.change >= lastChange(record) ? events : null;
}

/** For a run that closed before records had checksums. Its lines are numbered, and the last one is its close. */
async function endsWithClose(files: RunFiles, record: RunRecord): Promise<boolean> {
  let progress: Progress | null = NO_EVENTS;
  for await (const lines of streamLines(files.read(files.folder.events), 0)) {
    for (const line of lines) progress &&= afterLine(progress, line);
  }
  return progress !== null && progress.change >= lastChange(record);
}
