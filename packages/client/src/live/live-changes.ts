import { toWardenError, type WardenError } from "@warden/base";
import { describeWait, hasEndedTurn } from "@warden/presentation";
import { type Change, isClosed } from "@warden/protocol";
import { latestRunOf } from "../act-on-change.ts";
import { listChanges } from "../changes.ts";
import type { Client } from "../client.ts";
import { pause } from "../pause.ts";
import type { FleetView } from "./fleet-state.ts";
import type { LiveFleet } from "./live-fleet.ts";

export interface ChangesState {
  /** The open changes that have work or are getting it, with those that need someone first. Null until they are read. */
  changes: Change[] | null;
  /** Why the last read failed. `changes` is then the list before it. */
  error: WardenError | null;
}

const TIMING = { tickMs: 100, gapMs: 1000, quietMs: 15_000 };
/** However slow a listing is, one screen keeps the daemon at it for no more than a fifth of the time. */
const REST_PER_WORK = 4;

/**
 * The changes, shaped for `useSyncExternalStore`. A listing asks git, so it is repeated only while there is a subscriber:
 * when a run with a branch has moved on, and now and then for what people do in git themselves.
 */
export class LiveChanges {
  private state: ChangesState = { changes: null, error: null };
  private isWanted = false;
  private session: AbortController | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly timing: typeof TIMING;

  constructor(
    private readonly client: Client,
    private readonly fleet: Pick<LiveFleet, "getSnapshot">,
    timing: Partial<typeof TIMING> = {},
  ) {
    this.timing = { ...TIMING, ...timing };
  }

  readonly getSnapshot = (): ChangesState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    if (this.listeners.size === 0) {
      this.session = new AbortController();
      void this.follow(this.session.signal);
    }
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size === 0) this.session?.abort();
    };
  };

  /** Call this after an action, whose result the person is waiting to see. */
  readonly refresh = (): void => {
    this.isWanted = true;
  };

  private async follow(signal: AbortSignal): Promise<void> {
    const { tickMs, gapMs, quietMs } = this.timing;
    let last = { marks: [] as unknown[], at: 0, restMs: 0 };
    for (; !signal.aborted; await pause(tickMs, signal)) {
      const { fleet, problem } = this.fleet.getSnapshot();
      const start = Date.now();
      if (problem || !fleet || (!this.isWanted && start - last.at < last.restMs)) continue;
      const marks = marksOf(fleet);
      const isSame = marks.length === last.marks.length && marks.every((mark, at) => mark === last.marks[at]);
      if (isSame && !this.isWanted && !this.state.error && start - last.at < quietMs) continue;
      this.isWanted = false;
      await this.read(signal);
      last = { marks, at: Date.now(), restMs: Math.max(gapMs, REST_PER_WORK * (Date.now() - start)) };
    }
  }

  private async read(signal: AbortSignal): Promise<void> {
    const next = await listChanges(this.client, {}, signal).then(
      (changes) => ({
        changes: withWaits(
          changes.filter(({ state }) => state !== "empty"),
          this.fleet.getSnapshot().fleet,
        ),
        error: null,
      }),
      (error: unknown) => ({ ...this.state, error: toWardenError(error) }),
    );
    if (signal.aborted) return;
    this.state = next;
    for (const listener of this.listeners) listener();
  }
}

/** The daemon calls a change `working` also while its run only waits. */
function withWaits(changes: Change[], fleet: FleetView | null): Change[] {
  const runs = new Map(fleet?.runs.map((run) => [run.id, run]));
  return changes.map((change) => {
    const run = change.state === "working" && runs.get(latestRunOf(change));
    return run ? { ...change, detail: describeWait(run, runs) } : change;
  });
}

/** An open run changes with each reply of its model, and only its state, its waits and its turns count. Any news of a closed run counts. */
function marksOf({ runs }: FleetView): unknown[] {
  return runs.flatMap((run): unknown[] => {
    if (run.change_id === null) return [];
    const turn = hasEndedTurn(run) && run.activity_since;
    return [isClosed(run.state) ? run : [run.id, run.state, run.waiting_for, run.question?.id, turn].join()];
  });
}
