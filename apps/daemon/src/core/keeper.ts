import { type StoreHealth, WardenError } from "@warden/protocol";
import type { RunRecord } from "../fleet/record.ts";
import { Listeners } from "../listeners.ts";
import type { Core } from "./core.ts";
import type { Damage } from "./damage.ts";

type State = { kind: "opening" } | { kind: "whole"; core: Core } | { kind: "damaged"; damage: Damage };

/** The one way to the fleet. Once the store is known to be damaged, it leads to an error instead. */
export class CoreKeeper {
  readonly runChanged = new Listeners<RunRecord>();
  readonly degraded = new Listeners<Damage>();
  private state: State = { kind: "opening" };

  /** Throws `store_degraded`. */
  get core(): Core {
    const core = this.coreIfWhole;
    if (core) return core;
    throw (
      this.damage?.error ?? new WardenError("store_unavailable", "the store is being opened", "try again")
    );
  }

  get coreIfWhole(): Core | null {
    return this.state.kind === "whole" ? this.state.core : null;
  }

  get damage(): Damage | null {
    return this.state.kind === "damaged" ? this.state.damage : null;
  }

  hold(core: Core): void {
    if (this.state.kind === "opening") this.state = { kind: "whole", core };
  }

  /** There is no way back but a repair and a restart. Until then no run is touched. */
  degrade(damage: Damage): void {
    if (this.state.kind === "damaged") return;
    void this.coreIfWhole?.stop();
    this.state = { kind: "damaged", damage };
    this.degraded.emit(damage);
  }

  storeHealth(): StoreHealth {
    const { damage } = this;
    return {
      healthy: damage === null,
      failures: damage?.findings ?? [],
      repair_available: damage !== null,
      next_step: damage?.error.nextStep ?? null,
    };
  }
}
