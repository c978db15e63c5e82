import { Listeners } from "@warden/async";
import { type StoreHealth, WardenError } from "@warden/protocol";
import type { RunRecord } from "../fleet/record.ts";
import type { Damage } from "../store/damage.ts";
import type { Core } from "./core.ts";

type State =
  | { kind: "opening" }
  | { kind: "whole"; core: Core }
  | { kind: "away"; error: WardenError }
  | { kind: "damaged"; damage: Damage };

/** The one way to the fleet. While the store is damaged or away, it leads to an error instead. */
export class CoreKeeper {
  readonly runChanged = new Listeners<RunRecord>();
  readonly degraded = new Listeners<Damage>();
  /** When an outage begins, or its reason changes. */
  readonly suspended = new Listeners();
  /** Resolves when the core that an outage ended has finished its last steps. */
  stopped: Promise<void> = Promise.resolve();
  private state: State = { kind: "opening" };

  /** Throws `store_degraded`, or the reason for an outage. After an outage it is a new one, so do not keep it. */
  get core(): Core {
    const core = this.coreIfWhole;
    if (core) return core;
    throw this.obstacle ?? new WardenError("store_unavailable", "the store is being opened", "try again");
  }

  get coreIfWhole(): Core | null {
    return this.state.kind === "whole" ? this.state.core : null;
  }

  get damage(): Damage | null {
    return this.state.kind === "damaged" ? this.state.damage : null;
  }

  /** Why there is no core: damage, or an outage. */
  get obstacle(): WardenError | null {
    return this.state.kind === "away" ? this.state.error : (this.damage?.error ?? null);
  }

  hold(core: Core): void {
    if (this.state.kind !== "damaged") this.state = { kind: "whole", core };
  }

  /** No run is touched until a new core is held. */
  suspend(error: WardenError): void {
    if (this.state.kind === "damaged") return;
    this.stopped = this.coreIfWhole?.stop() ?? this.stopped;
    this.state = { kind: "away", error };
    this.suspended.emit();
  }

  /** There is no way back but a repair and a restart. Until then no run is touched. */
  degrade(damage: Damage): void {
    if (this.state.kind === "damaged") return;
    void this.coreIfWhole?.stop();
    this.state = { kind: "damaged", damage };
    this.degraded.emit(damage);
  }

  storeHealth(): StoreHealth {
    const { damage, obstacle } = this;
    return {
      healthy: obstacle === null,
      failures: damage?.findings ?? [],
      repair_available: damage !== null,
      next_step: obstacle?.nextStep ?? null,
    };
  }
}
