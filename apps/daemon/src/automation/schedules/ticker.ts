import { Listeners } from "@warden/async";
import { toWardenError } from "@warden/base";
import type { Logger } from "pino";
import type { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { ScheduledRuns } from "./firing.ts";
import { revise, type ScheduleRecord } from "./record.ts";
import { latestTick, ticksOf } from "./timing.ts";

interface TickerParts {
  documents: NamedDocuments<ScheduleRecord>;
  runs: ScheduledRuns;
  log: Logger;
  now(): number;
}

export const SKIPS_TO_WARN = 3;
/** A tick that is older than this went by while the machine slept, or the clock jumped over it. */
const LATE_MS = 60_000;
/** A clock that goes back further than this was wrong before, and is not waited for. */
const CORRECTION_MS = 3 * 3_600_000;
/** Timers know nothing of sleep or a changed clock. */
const LOOK_EVERY_MS = 2000;

/** Fires each tick at most once, or records why it did not. */
export class Ticker {
  /** Once for each series of skips that grows long enough to warn of. */
  readonly stuck = new Listeners<ScheduleRecord>();
  private awakeSince: number;
  private readonly upcoming = new WeakMap<ScheduleRecord, number | null>();
  private readonly busy = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private isRunning = false;

  constructor(private readonly parts: TickerParts) {
    this.awakeSince = parts.now();
    parts.documents.changed.add(() => this.lookIn(0));
  }

  start(): void {
    this.isRunning = true;
    this.lookIn(0);
  }

  stop(): void {
    this.isRunning = false;
    clearTimeout(this.timer);
  }

  /** Its first tick that has not been dealt with. */
  async nextOf(record: ScheduleRecord): Promise<number | null> {
    if (record.paused) return null;
    if (!this.upcoming.has(record))
      this.upcoming.set(record, (await ticksOf(record))(record.internal.through));
    return this.upcoming.get(record) ?? null;
  }

  /** Deals with what is due. A schedule whose dispatch is slow holds up no other. */
  async look(): Promise<void> {
    const { documents, log, now } = this.parts;
    // A clock that was set back must not make new ticks seem older than the daemon.
    this.awakeSince = Math.min(this.awakeSince, now());
    const work = [];
    let waitMs = LOOK_EVERY_MS;
    for (const record of documents.all()) {
      const { name } = record;
      const leftMs = ((await this.nextOf(record)) ?? Infinity) - now();
      if (leftMs > 0) waitMs = Math.min(waitMs, leftMs);
      if (this.busy.has(name) || (leftMs > 0 && !this.isAhead(record))) continue;
      this.busy.add(name);
      const turn = documents.withLock(name, () => this.advance(name));
      work.push(
        turn
          .catch((err) => log.warn({ schedule: name, err }, "could not deal with a tick"))
          .finally(() => this.busy.delete(name)),
      );
    }
    if (documents.all().length > 0) this.lookIn(waitMs);
    await Promise.all(work);
  }

  private lookIn(ms: number): void {
    clearTimeout(this.timer);
    if (this.isRunning) this.timer = setTimeout(() => void this.look(), ms);
  }

  private isAhead({ internal }: ScheduleRecord): boolean {
    return internal.through - this.parts.now() > CORRECTION_MS;
  }

  private async advance(name: string): Promise<void> {
    const { documents, runs, now } = this.parts;
    const stored = documents.get(name);
    if (!stored) return;
    const record = await runs.withLatest(stored);
    const tick = record.paused ? null : latestTick(await ticksOf(record), record.internal.through, now());
    let next = tick === null ? record : await this.take(record, tick);
    if (this.isAhead(next)) next = revise(next, {}, { through: now() });
    if (next !== stored) await documents.put(name, next);
    if (next.skips === SKIPS_TO_WARN && record.skips < SKIPS_TO_WARN) this.stuck.emit(next);
  }

  private async take(before: ScheduleRecord, tick: number): Promise<ScheduleRecord> {
    const { runs, log } = this.parts;
    const record = revise(before, {}, { through: tick });
    if (await runs.hasFired(record, tick)) return record;
    const skipped =
      this.reasonToSkip(record, tick) ??
      (await runs.make(record, tick, `schedule:${record.name}`).then(() => null, describeFailure));
    if (skipped === null) return runs.withLatest(record);
    if (record.skips < SKIPS_TO_WARN)
      log.warn({ schedule: record.name, reason: skipped }, "a tick was skipped");
    const last = { time: new Date(tick).toISOString(), run_id: null, skipped };
    return revise(record, { last, skips: record.skips + 1 }, {});
  }

  private reasonToSkip(record: ScheduleRecord, tick: number): string | null {
    if (!record.catch_up) {
      if (tick < this.awakeSince) return "it was missed while the daemon was not running";
      if (this.parts.now() - tick > LATE_MS) return "it was missed: the machine slept, or its clock jumped";
    }
    const active = record.overlap === "skip" && this.parts.runs.active(record);
    return active ? `its run ${active.id} was still ${active.state}` : null;
  }
}

function describeFailure(error: unknown): string {
  const { message, nextStep } = toWardenError(error);
  return `its dispatch was refused: ${message}; ${nextStep}`;
}
