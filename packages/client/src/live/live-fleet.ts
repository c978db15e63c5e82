import { isWardenError, toWardenError, WardenError } from "@warden/base";
import type { HealthReport } from "@warden/protocol";
import type { Client } from "../client.ts";
import { listRuns } from "../find-runs.ts";
import { pause } from "../pause.ts";
import { openFleetEvents } from "../streams/fleet-events.ts";
import { withSkew } from "../version-skew.ts";
import type { Connection, FleetState, FleetView } from "./fleet-state.ts";
import { watchPulse } from "./pulse.ts";
import { CLOSED_KEPT, Roster } from "./roster.ts";

const TIMING = { batchMs: 80, retryMs: 500, pulseMs: 5000, spendMs: 1000 };
const SPEND_LIFE_MS = 30_000;

/** The fleet as it changes, shaped for `useSyncExternalStore`. It is connected while it has a subscriber. */
export class LiveFleet {
  private state: FleetState = {
    connection: "connecting",
    problem: null,
    fleet: null,
    staleSince: null,
    health: null,
    spend: null,
  };
  private draft = this.state;
  private roster: Roster | null = null;
  private heardAt = 0;
  private batch: ReturnType<typeof setTimeout> | undefined;
  private session: AbortController | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly timing: typeof TIMING;

  constructor(
    private readonly client: Client,
    timing: Partial<typeof TIMING> = {},
  ) {
    this.timing = { ...TIMING, ...timing };
  }

  readonly getSnapshot = (): FleetState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    if (this.listeners.size === 0) {
      this.session = new AbortController();
      void this.stayConnected(this.session.signal);
    }
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size === 0) this.session?.abort();
    };
  };

  private async stayConnected(session: AbortSignal): Promise<void> {
    while (!session.aborted) {
      const connection = new AbortController();
      const hangUp = (): void => connection.abort();
      session.addEventListener("abort", hangUp);
      const { signal } = connection;
      try {
        await Promise.race([
          this.follow(signal),
          this.followSpend(signal),
          watchPulse(this.client, this.timing.pulseMs, signal, this.hear),
        ]);
      } catch (error) {
        if (!session.aborted) this.lose(toWardenError(error));
      }
      hangUp();
      session.removeEventListener("abort", hangUp);
      await pause(this.timing.retryMs, session);
    }
  }

  private async follow(signal: AbortSignal): Promise<void> {
    for await (const { type, data } of await openFleetEvents(this.client, signal)) {
      if (type === "snapshot") {
        const closed = await listRuns(this.client, { state: "closed", order: "ended", limit: CLOSED_KEPT });
        if (signal.aborted) return;
        this.roster = new Roster(data.runs, closed);
        this.change({ problem: null, staleSince: null });
      }
      if (type === "run") this.roster?.update(data);
      if (type === "error") this.lose(WardenError.fromBody(data));
      this.change(type === "health" ? { health: withSkew(data, this.client.skew) } : {});
      this.hear();
    }
  }

  /** Asks again when a run has changed, and now and then for the turn of the day. */
  private async followSpend(signal: AbortSignal): Promise<void> {
    let asked = { fleet: null as FleetView | null, at: 0 };
    for (; !signal.aborted; await pause(asked.fleet ? this.timing.spendMs : this.timing.batchMs, signal)) {
      const { fleet, problem } = this.state;
      if (problem || !fleet || (fleet === asked.fleet && Date.now() - asked.at < SPEND_LIFE_MS)) continue;
      asked = { fleet, at: Date.now() };
      const spend = await this.client.call("spend", { signal }).catch(() => null);
      if (!signal.aborted) this.change({ spend });
    }
  }

  private readonly hear = (): void => {
    if (!this.draft.problem) this.heardAt = Date.now();
  };

  private lose(problem: WardenError): void {
    if (problem.message === this.draft.problem?.message) return;
    const health = problem.code === "store_degraded" ? this.draft.health : null;
    this.change({ problem, health, staleSince: this.roster && this.heardAt });
  }

  private change(changes: Partial<FleetState>): void {
    this.draft = { ...this.draft, ...changes };
    this.batch ??= setTimeout(() => {
      this.batch = undefined;
      const { problem, health } = this.draft;
      const fleet = this.roster?.view() ?? null;
      this.state = { ...this.draft, fleet, connection: connectionOf(problem, health, fleet !== null) };
      for (const listener of this.listeners) listener();
    }, this.timing.batchMs);
  }
}

function connectionOf(
  problem: WardenError | null,
  health: HealthReport | null,
  hasFleet: boolean,
): Connection {
  if (problem?.code === "store_degraded") return "degraded";
  if (isWardenError(problem, "unauthorized", "forbidden")) return "unauthorised";
  if (problem) return "unreachable";
  if (!hasFleet) return "connecting";
  return health?.checks.some(({ name, status }) => name === "sight" && status === "fail") ? "blind" : "live";
}
