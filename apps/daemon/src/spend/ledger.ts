import { Listeners } from "@warden/async";
import { roundUsd } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isClosed } from "@warden/protocol";
import { readStatus } from "@warden/run-folder";
import type { Logger } from "pino";
import type { Fleet } from "../runs/fleet.ts";
import { attemptOf } from "../runs/places.ts";
import type { RunRecord, RunStore } from "../runs/record.ts";
import { noteStatus } from "../runs/runner-status.ts";
import { Settled } from "./settled.ts";
import { type Share, sharesOf, Tally } from "./shares.ts";

const CLOSINGS_PER_SETTLING = 100;

/** All that agents have spent. Each run is counted either in the settled past, or as a recent one. */
export class Ledger {
  /** Emits when an agent run that has started changes. */
  readonly changed = new Listeners();
  private readonly recent = new Map<string, Share[]>();
  private readonly recentTally = new Tally();
  /** Closed runs that spent nothing, and that the settled past has not reached yet. */
  private readonly free = new Set<string>();
  private closings = 0;
  private settling: Promise<void> = Promise.resolve();

  private constructor(
    private readonly dataDir: DataDir,
    private readonly log: Logger,
    private readonly fleet: Fleet,

    private readonly settled: Settled,
  ) {}

  static async load(dataDir: DataDir, log: Logger, store: RunStore, fleet: Fleet): Promise<Ledger> {
    const ledger = new Ledger(dataDir, log, fleet, await Settled.load(store));
    await ledger.settle();
    for (const record of fleet.all()) ledger.count(ledger.withLatestCost(record));
    fleet.changed.add((record) => ledger.notice(record));
    return ledger;
  }

  shares(): Share[] {
    return [...this.settled.tally.all(), ...this.recentTally.all()];
  }

  /** What one project spent on a day, or with null what the whole fleet spent. */
  spent(day: string, project: string | null): number {
    const shares = [...this.settled.tally.on(day), ...this.recentTally.on(day)];
    return roundUsd(
      shares.reduce((sum, share) => sum + (project === null || share.project === project ? share.usd : 0), 0),
    );
  }

  /** What an open run has cost so far. */
  costOf(id: string): number {
    return roundUsd((this.recent.get(id) ?? []).reduce((sum, { usd }) => sum + usd, 0));
  }

  private notice(record: RunRecord): void {
    this.count(record);
    if (this.recent.has(record.id)) this.changed.emit();
    else if (isClosed(record.state)) this.free.add(record.id);
    if (record.ended_at === null || ++this.closings % CLOSINGS_PER_SETTLING !== 0) return;
    this.settling = this.settling
      .then(() => this.settle())
      .catch((err) => this.log.warn({ err }, "could not settle the spend of closed runs"));
  }

  private count(record: RunRecord): void {
    this.forget(record.id);
    const shares = sharesOf(record);
    if (shares.length > 0) this.recent.set(record.id, shares);
    this.recentTally.add(shares);
  }

  private forget(id: string): void {
    this.recentTally.add(this.recent.get(id) ?? [], -1);
    this.recent.delete(id);
  }

  private async settle(): Promise<void> {
    await this.settled.catchUp(
      (id) => this.free.delete(id),
      ({ id }) => {
        // The feed shows a closing a moment before the fleet does, which would then count the run again.
        if (this.fleet.get(id)) return false;
        this.forget(id);
        return true;
      },
    );
    // On a full disk the daemon must still start.
    await this.settled.saveIfDue().catch((err) => this.log.warn({ err }, "could not save the spend"));
  }

  /** What was spent with no daemon must be known before the queue lets another run start. */
  private withLatestCost(record: RunRecord): RunRecord {
    if (record.command !== null || (record.state !== "starting" && record.state !== "running")) return record;
    try {
      const status = readStatus(attemptOf(this.dataDir, record).folder);
      const started_at = record.started_at ?? (status && record.state_since);
      return noteStatus({ ...record, started_at }, { runner: { status } });
    } catch {
      // Supervision reports a folder that cannot be read.
      return record;
    }
  }
}
