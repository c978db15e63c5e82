import { setTimeout as sleep } from "node:timers/promises";
import { Chore } from "@warden/async";
import { toWardenError, type WardenError } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import type { HeldStore } from "../../runs/store/held-store.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import { fail, ok, warn } from "../check.ts";

const NAME = "agent store";
const VERIFY_PATIENCE_MS = 3000;
const FRESH_MS = 10_000;

/** Scrubs the open store in the background, and gives its health check. Damage reaches the gate from the store. */
export class StoreWatch {
  private verifiedAt = new Date();
  private scrubFailure: WardenError | null = null;
  private readonly scrub: Chore;

  constructor(
    private readonly store: HeldStore,
    private readonly gate: StoreGate,
    intervalMs: number,
  ) {
    this.scrub = new Chore(intervalMs, (signal) => this.scrubOnce(signal));
    this.scrub.schedule();
  }

  check(): HealthCheck {
    const { damage, obstacle } = this.gate;
    if (damage) return fail(NAME, `DEGRADED: ${damage.error.message}`, damage.error.nextStep);
    if (obstacle) return fail(NAME, obstacle.message, obstacle.nextStep);
    const refusal = this.store.writeFailure();
    if (refusal) return fail(NAME, `it takes no writes: ${refusal.message}`, refusal.nextStep);
    const when = this.verifiedAt.toISOString().replace(/\.\d+/, "");
    const how = [`verified ${when}`, this.store.whereabouts].filter(Boolean).join(", ");
    if (!this.scrubFailure) return ok(NAME, `healthy (${how})`);
    return warn(NAME, `not verified since ${when}: ${this.scrubFailure.message}`, this.scrubFailure.nextStep);
  }

  /** Whoever keeps asking after the store gets an answer that is never very old. */
  keepFresh(): void {
    if (Date.now() - this.verifiedAt.getTime() > FRESH_MS) void this.scrub.refresh();
  }

  /** A scrub that takes longer goes on in the background. */
  async verifyNow(): Promise<void> {
    await Promise.race([this.scrub.refresh(), sleep(VERIFY_PATIENCE_MS)]);
  }

  stop(): Promise<void> {
    return this.scrub.stop();
  }

  private async scrubOnce(signal: AbortSignal): Promise<void> {
    if (this.gate.obstacle) return;
    try {
      await this.store.scrub(signal);
      this.verifiedAt = new Date();
      this.scrubFailure = null;
    } catch (error) {
      // An outage is reported as itself, and must not linger as a warning.
      if (!this.gate.obstacle) this.scrubFailure = toWardenError(error);
    }
  }
}
