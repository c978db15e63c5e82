import fs from "node:fs";
import { Listeners } from "@warden/async";
import { appendLines, PRIVATE_FOLDER, readLines } from "@warden/files";
import { abridge, isClosed, parseJson } from "@warden/protocol";
import { attemptFolder, ReportedEvent, type RunFolder, runFolder } from "@warden/run-folder";
import type { Logger } from "pino";
import type { RunRecord } from "../fleet/record.ts";
import { changesSince } from "../fleet/transitions.ts";
import { type Progress, recoverProgress, type StoredEvent } from "./event-file.ts";

/**
 * Numbers a run's events. They all derive from its record and its runners' reports, so catching up is the only
 * operation, and a restart neither drops nor repeats one.
 */
export class EventLog {
  /** With the run's id. */
  readonly appended = new Listeners<string>();
  private readonly progress = new Map<string, Progress>();

  constructor(
    private readonly runsDir: string,
    private readonly log: Logger,
  ) {}

  catchUp(record: RunRecord): void {
    const folder = runFolder(this.runsDir, record.id);
    // Its folder is in the archive, and a new one would hide it.
    if (isClosed(record.state) && record.started_at !== null && !fs.existsSync(folder.dir)) return;
    let progress = this.progress.get(record.id);
    // After a failure, and for a closed run, the file is asked afresh.
    this.progress.delete(record.id);
    if (!progress) {
      fs.mkdirSync(folder.dir, { recursive: true, mode: PRIVATE_FOLDER });
      progress = recoverProgress(folder.events);
    }
    const before = progress.seq;

    const unwritten: StoredEvent[] = [];
    for (const { number, type = "state", time, actor, data } of changesSince(record, progress.change)) {
      progress = copyReport(folder, progress, unwritten);
      const reading = { attempt: data.state === "running" ? (data.attempt ?? 0) : 0, offset: 0 };
      const event = { time, type, data: { ...data, actor } };
      progress = append(unwritten, progress, [{ event, read: { change: number, ...reading } }]);
    }
    progress = copyReport(folder, progress, unwritten);
    if (unwritten.length > 0) appendLines(folder.events, unwritten);

    if (!isClosed(record.state)) this.progress.set(record.id, progress);
    if (progress.seq > before) this.appended.emit(record.id);
  }

  /** For supervision, which must go on without them. Whoever reads the events next catches up, or hears why not. */
  tryCatchUp(record: RunRecord): void {
    try {
      this.catchUp(record);
    } catch (error) {
      this.log.warn({ run: record.id, err: error }, "could not write the run's events");
    }
  }
}

function copyReport(folder: RunFolder, from: Progress, unwritten: StoredEvent[]): Progress {
  if (from.attempt === 0) return from;
  const { report } = attemptFolder(folder, from.attempt);
  const { change, attempt } = from;
  let progress = from;
  for (
    let lines = readLines(report, from.offset);
    lines.length > 0;
    lines = readLines(report, progress.offset)
  ) {
    const events = lines.map(({ text, end }) => ({
      event: parseReported(text),
      read: { change, attempt, offset: end },
    }));
    progress = append(unwritten, progress, events);
    appendLines(folder.events, unwritten.splice(0));
  }
  return progress;
}

function parseReported(text: string): ReportedEvent {
  const event = ReportedEvent.safeParse(parseJson(text)).data;
  return event ?? { time: new Date().toISOString(), type: "unreadable", data: { line: abridge(text, 2000) } };
}

function append(
  unwritten: StoredEvent[],
  from: Progress,
  events: { event: ReportedEvent; read: StoredEvent["read"] }[],
): Progress {
  const stored = events.map(
    ({ event, read }, index): StoredEvent => ({ seq: from.seq + index + 1, ...event, read }),
  );
  for (const event of stored) unwritten.push(event);
  return { ...from, ...stored.at(-1)?.read, seq: from.seq + stored.length };
}
