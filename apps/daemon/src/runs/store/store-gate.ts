import { Listeners } from "@warden/async";
import { WardenError } from "@warden/base";
import type { StoreHealth } from "@warden/protocol";
import type { RunRecord } from "../record.ts";
import type { Damage } from "./damage.ts";

type State<Services> =
  | { kind: "opening" }
  | { kind: "whole"; services: Services; stop(): Promise<void> }
  | { kind: "away"; error: WardenError }
  | { kind: "damaged"; damage: Damage };

/**
 * The one way to the services that need a whole store. While the store is damaged or away, it gives an error instead.
 * Each user of the gate names only the services that it uses.
 */
export class StoreGate<Services = unknown> {
  readonly runChanged = new Listeners<RunRecord>();
  readonly degraded = new Listeners<Damage>();
  /** When an outage begins, or its reason changes. */
  readonly suspended = new Listeners();
  /** Resolves when the services that an outage ended have finished their last steps. */
  stopped: Promise<void> = Promise.resolve();
  private state: State<Services> = { kind: "opening" };

  /** Throws `store_degraded`, or the reason for an outage. An outage replaces them, so do not keep them. */
  get services(): Services {
    if (this.state.kind === "whole") return this.state.services;
    throw this.obstacle ?? new WardenError("store_unavailable", "the store is being opened", "try again");
  }

  get servicesIfWhole(): Services | null {
    return this.state.kind === "whole" ? this.state.services : null;
  }

  get damage(): Damage | null {
    return this.state.kind === "damaged" ? this.state.damage : null;
  }

  /** Why there are no services: damage, or an outage. */
  get obstacle(): WardenError | null {
    return this.state.kind === "away" ? this.state.error : (this.damage?.error ?? null);
  }

  /** `stop` is called when they must touch the store no more. */
  open(services: Services, stop: () => Promise<void>): void {
    if (this.state.kind !== "damaged") this.state = { kind: "whole", services, stop };
  }

  /** No run is touched until the gate is opened again. */
  suspend(error: WardenError): void {
    if (this.state.kind === "damaged") return;
    if (this.state.kind === "whole") this.stopped = this.state.stop();
    this.state = { kind: "away", error };
    this.suspended.emit();
  }

  /** There is no way back but a repair and a restart. Until then no run is touched. */
  degrade(damage: Damage): void {
    if (this.state.kind === "damaged") return;
    if (this.state.kind === "whole") void this.state.stop();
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
