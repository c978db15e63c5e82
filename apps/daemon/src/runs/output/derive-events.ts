import { abridge, parseJson } from "@warden/base";
import { readLines } from "@warden/files";
import { attemptFolder, ReportedEvent, type RunFolder } from "@warden/run-folder";
import type { RunRecord } from "../record.ts";
import { changesSince } from "../transitions.ts";
import { afterEvent, DamagedEvents, type Progress, type StoredEvent } from "./event-file.ts";

export interface Derived {
  event: StoredEvent;
  progress: Progress;
}

/**
 * The events that follow `from`, made from the run's record and its runners' reports. The same sources always give the
 * same bytes, which is what lets a checksum prove that a rebuilt file is exact.
 */
export function* deriveEvents(folder: RunFolder, record: RunRecord, from: Progress): Generator<Derived> {
  let progress = from;
  function next(reported: ReportedEvent, read: StoredEvent["read"]): Derived {
    const event = { seq: progress.seq + 1, ...reported, read };
    progress = afterEvent(progress, event);
    return { event, progress };
  }
  function* restOfReport(): Generator<Derived> {
    const { change, attempt } = progress;
    if (attempt === 0) return;
    const { report } = attemptFolder(folder, attempt);
    for (;;) {
      const lines = readLines(report, progress.offset);
      if (lines.length === 0) return;
      for (const { text, end } of lines)
        yield next(parseReported(text, progress.time), { change, attempt, offset: end });
    }
  }

  for (const { number, type = "state", time, actor, data } of changesSince(record, from.change)) {
    // A record keeps only its latest changes.
    if (number !== progress.change + 1) throw new DamagedEvents(folder);
    yield* restOfReport();
    const attempt = data.state === "running" ? (data.attempt ?? 0) : 0;
    yield next({ time, type, data: { ...data, actor } }, { change: number, attempt, offset: 0 });
  }
  yield* restOfReport();
}

function parseReported(text: string, lastTime: string): ReportedEvent {
  const event = ReportedEvent.safeParse(parseJson(text)).data;
  return event ?? { time: lastTime, type: "unreadable", data: { line: abridge(text, 2000) } };
}
