import fs from "node:fs";
import { Listeners } from "@warden/async";
import { appendLines, PRIVATE_FOLDER } from "@warden/files";
import { isClosed } from "@warden/protocol";
import { bundleOf, RunFiles, type RunFolder, runFolder, type Tiers } from "@warden/run-folder";
import type { Logger } from "pino";
import type { RunRecord } from "../record.ts";
import { amend, hasLeftQueue } from "../transitions.ts";
import { deriveEvents } from "./derive-events.ts";
import { DamagedEvents, NO_EVENTS, type Progress, type StoredEvent } from "./event-file.ts";
import { recoverEvents } from "./recover-events.ts";
import { hasAllEvents, measureEvents } from "./verify-events.ts";

const EVENTS_PER_WRITE = 500;

/**
 * Numbers a run's events. They all derive from its record and its runners' reports, so catching up is the only
 * operation, and a restart neither drops nor repeats one.
 */
export class EventLog {
  /** Its listeners are given the run's id. */
  readonly appended = new Listeners<string>();
  /** What has been written for each open run. It is kept in memory, so that damage to the file can be detected. */
  private readonly written = new Map<string, Progress>();

  constructor(
    private readonly tiers: Tiers,
    private readonly log: Logger,
  ) {}

  /** With `isSuspect`, the file is read again although it has the right size. */
  catchUp(record: RunRecord, isSuspect = false): void {
    const folder = runFolder(this.tiers.runs, record.id);
    try {
      // The run's folder is in the archive, and making a new folder would hide the archived one.
      if (isClosed(record.state) && record.started_at !== null && !fs.existsSync(folder.dir)) return;
      this.append(folder, record, this.startOf(folder, record, isSuspect));
    } finally {
      if (isClosed(record.state)) this.written.delete(record.id);
    }
  }

  /**
   * Only logs a failure, because supervision must go on without the events. The next reader catches up, or gets the
   * error.
   */
  tryCatchUp(record: RunRecord): void {
    // A run that never left the queue has all its events in its record, so its folder can wait for a reader.
    if (!this.written.has(record.id) && !hasLeftQueue(record)) return;
    try {
      this.catchUp(record);
    } catch (error) {
      this.log.warn({ run: record.id, err: error }, "could not write the run's events");
    }
  }

  /** Resolves once the event file has exactly the run's events, rebuilt if need be. Throws if it cannot have them. */
  async ensureWhole(record: RunRecord): Promise<void> {
    const files = new RunFiles(this.tiers, record);
    if (!isClosed(record.state)) {
      this.catchUp(record);
      const written = this.written.get(record.id);
      if (written && (await measureEvents(files, written.bytes)).crc !== written.crc)
        this.catchUp(record, true);
      return;
    }
    if (await hasAllEvents(files, record)) return;
    if (fs.existsSync(files.folder.dir)) return this.catchUp(record, true);
    const { plain, compressed } = bundleOf(this.tiers, record.ended_at?.slice(0, 10) ?? "");
    throw new DamagedEvents(files.folder, fs.existsSync(plain) ? plain : compressed);
  }

  /**
   * Adds the checksum of all its events to a record that is about to be stored. No runner may be at work. The events
   * of this very commit reach the file only after it, so the record is their durable copy.
   */
  withChecksum(next: RunRecord): RunRecord {
    const folder = runFolder(this.tiers.runs, next.id);
    // If the file is damaged, the record keeps what it should have held, and every reader is told.
    let last = this.written.get(next.id);
    try {
      last ??= hasLeftQueue(next) ? recoverEvents(folder, next, next.internal.events) : NO_EVENTS;
      for (const { progress } of deriveEvents(folder, next, last)) last = progress;
    } catch (error) {
      this.log.warn({ run: next.id, err: error }, "could not work out the checksum of the run's events");
    }
    if (!last || last.bytes < (next.internal.events?.bytes ?? 0)) return next;
    return amend(next, { internal: { events: { change: last.change, bytes: last.bytes, crc: last.crc } } });
  }

  private startOf(folder: RunFolder, record: RunRecord, isSuspect: boolean): Progress {
    const written = this.written.get(record.id);
    const size = fs.statSync(folder.events, { throwIfNoEntry: false })?.size ?? 0;
    if (written?.bytes === size && !isSuspect) return written;
    const stored = record.internal.events;
    return recoverEvents(folder, record, (written?.bytes ?? 0) > (stored?.bytes ?? 0) ? written : stored);
  }

  private append(folder: RunFolder, record: RunRecord, from: Progress): void {
    const unwritten: StoredEvent[] = [];
    let last = from;
    const write = (): void => {
      if (unwritten.length > 0) appendLines(folder.events, unwritten.splice(0));
      // While a file is being rebuilt, the earlier and longer progress is kept as the target that it must reach.
      if (last.bytes >= (this.written.get(record.id)?.bytes ?? 0)) this.written.set(record.id, last);
    };
    // This notes the starting point, which stays known if the disk then refuses the events.
    write();
    if (from.seq === 0) fs.mkdirSync(folder.dir, { recursive: true, mode: PRIVATE_FOLDER });
    for (const { event, progress } of deriveEvents(folder, record, from)) {
      last = progress;
      if (unwritten.push(event) === EVENTS_PER_WRITE) write();
    }
    write();
    if (last.seq > from.seq) this.appended.emit(record.id);
  }
}
