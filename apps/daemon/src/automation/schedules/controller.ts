import { Listeners } from "@warden/async";
import type { Logger } from "pino";
import type { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { Controller, Dispatch } from "../controller.ts";
import type { ScheduledRuns } from "./firing.ts";
import { type Fire, isAhead, reconcile, type ScheduleAction, type ScheduleFacts } from "./reconcile.ts";
import { type ScheduleRecord, withRun } from "./record.ts";
import { latestTick, ticksOf } from "./timing.ts";

/** Finds the facts for the schedules' `reconcile`, and takes its actions. */
export class ScheduleController implements Controller<ScheduleRecord, ScheduleFacts, Fire, ScheduleAction> {
  readonly name = "schedule";
  readonly reconcile = reconcile;
  /** It is emitted once for each series of skips that grows long enough to warn of. */
  readonly stuck = new Listeners<ScheduleRecord>();
  private readonly upcoming = new WeakMap<ScheduleRecord, number | null>();

  constructor(
    readonly records: NamedDocuments<ScheduleRecord>,
    private readonly runs: ScheduledRuns,
    private readonly log: Logger,
  ) {}

  keyOf({ name }: ScheduleRecord): string {
    return name;
  }

  async dueAt(record: ScheduleRecord, now: number): Promise<number | null> {
    return isAhead(record, now) ? now : this.nextTickOf(record);
  }

  /** Its first tick that has not been dealt with. */
  async nextTickOf(record: ScheduleRecord): Promise<number | null> {
    if (record.paused) return null;
    if (!this.upcoming.has(record))
      this.upcoming.set(record, (await ticksOf(record))(record.internal.through));
    return this.upcoming.get(record) ?? null;
  }

  async observe(record: ScheduleRecord, now: number): Promise<ScheduleFacts> {
    const { runs } = this;
    const latest = await runs.latest(record);
    const tick = latestTick(await ticksOf(record), withRun(record, latest).internal.through, now);
    const due = tick === null ? null : { tick, hasFired: await runs.hasFired(record, tick) };
    return { latest, due, active: runs.active(record) ?? null };
  }

  async start(record: ScheduleRecord, { tick, number }: Fire, dispatch: Dispatch): Promise<void> {
    await dispatch(await this.runs.requestFor(record, { tick, number }, `schedule:${record.name}`));
  }

  async apply({ kind, record }: ScheduleAction): Promise<void> {
    switch (kind) {
      case "save":
        return this.records.put(record.name, record);
      case "logSkip":
        return this.log.warn({ schedule: record.name, reason: record.last?.skipped }, "a tick was skipped");
      case "notifyStuck":
        return this.stuck.emit(record);
    }
  }
}
