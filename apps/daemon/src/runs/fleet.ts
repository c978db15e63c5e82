import { createLocks, Listeners } from "@warden/async";
import { isClosed, type RunState } from "@warden/protocol";
import type { RunChange } from "@warden/store";
import { allRuns } from "./all-runs.ts";
import type { ClosedRunAction, FeedItem, RunAction } from "./history.ts";
import { INDEX, toEntry } from "./indexes.ts";
import { withLateEvent } from "./late-events.ts";
import type { RunRecord, RunStore } from "./record.ts";
import { amend, changesSince, eventOf, lastChange } from "./transitions.ts";

const SLOT_STATES = ["starting", "running", "finishing"] as const;

/** The open runs. It shows a change only once the store has it. */
export class Fleet {
  readonly changed = new Listeners<RunRecord>();
  /** Emits when a run that had already closed is changed. */
  readonly amended = new Listeners<RunRecord>();
  private readonly open = new Map<string, RunRecord>();
  private readonly byState = new Map<RunState, Map<string, RunRecord>>();
  private readonly withLock = createLocks();

  private constructor(private readonly store: RunStore) {}

  static async load(store: RunStore): Promise<Fleet> {
    const fleet = new Fleet(store);
    for await (const record of allRuns(store, { scope: "open", by: INDEX.created })) fleet.remember(record);
    return fleet;
  }

  get size(): number {
    return this.open.size;
  }

  get(id: string): RunRecord | undefined {
    return this.open.get(id);
  }

  /** Open or closed. */
  async find(id: string): Promise<RunRecord | null> {
    return this.open.get(id) ?? (await this.store.getRun(id))?.value ?? null;
  }

  all(): RunRecord[] {
    return [...this.open.values()];
  }

  /** In the order in which they entered that state. */
  inState(state: RunState): ReadonlyMap<string, RunRecord> {
    return this.group(state);
  }

  /** The runs that hold a slot. */
  active(): RunRecord[] {
    return SLOT_STATES.flatMap((state) => [...this.group(state).values()]);
  }

  /** Adds all of the records, or none. */
  async add(records: RunRecord[]): Promise<void> {
    await this.store.saveRuns(records.map((record) => toChange(record, 0)));
    for (const record of records) this.remember(record);
    for (const record of records) this.changed.emit(record);
  }

  /**
   * Changes one open run. `change` sees the record as the last update left it, and may return null to leave it so.
   * Resolves to the new record, or null if nothing changed or the run has closed.
   */
  update(
    id: string,
    change: (current: RunRecord) => RunRecord | null,
    action?: RunAction,
  ): Promise<RunRecord | null> {
    return this.withLock(id, () => this.apply(id, change, action));
  }

  /**
   * Records what was done to a closed run, archived or not: the action becomes its next event and an entry in the feed, in
   * one commit with the change to its record. Resolves to the new record, or null if `change` gave null or the run is open.
   */
  amendClosed(
    id: string,
    change: (current: RunRecord) => RunRecord | null,
    given?: { type: string; actor: string; data: object },
  ): Promise<RunRecord | null> {
    const action = given as ClosedRunAction | undefined;
    return this.withLock(id, async () => {
      const current = await this.find(id);
      const changed = current && isClosed(current.state) ? change(current) : null;
      if (!current || !changed) return null;
      const next = await this.save(current, action ? withLateEvent(changed, action) : changed, action);
      this.amended.emit(next);
      return next;
    });
  }

  private async apply(
    id: string,
    change: (current: RunRecord) => RunRecord | null,
    action: RunAction | undefined,
  ): Promise<RunRecord | null> {
    const current = this.open.get(id);
    const changed = current && change(current);
    if (!current || !changed) return null;
    const next = await this.save(current, changed, action);
    if (current.state !== next.state) this.group(current.state).delete(id);
    if (isClosed(next.state)) this.open.delete(id);
    else this.remember(next);
    this.changed.emit(next);
    return next;
  }

  private async save(
    current: RunRecord,
    changed: RunRecord,
    action: RunAction | undefined,
  ): Promise<RunRecord> {
    const next = amend(changed, { internal: { rev: current.internal.rev + 1 } });
    await this.store.saveRuns([toChange(next, lastChange(current), action)]);
    return next;
  }

  private remember(record: RunRecord): void {
    this.open.set(record.id, record);
    this.group(record.state).set(record.id, record);
  }

  private group(state: RunState): Map<string, RunRecord> {
    const group = this.byState.get(state) ?? new Map<string, RunRecord>();
    this.byState.set(state, group);
    return group;
  }
}

function toChange(record: RunRecord, lastInFeed: number, action?: RunAction): RunChange<RunRecord, FeedItem> {
  const run_id = record.id;
  const transitions = changesSince(record, lastInFeed).map((change): FeedItem => {
    return { time: change.time, run_id, actor: change.actor, ...eventOf(change) };
  });
  if (action) transitions.unshift({ time: new Date().toISOString(), run_id, ...action });
  return { entry: toEntry(record), closed: isClosed(record.state), transitions };
}
