import type { WardenError } from "@warden/base";
import { scrubStore } from "@warden/integrity";
import type { DaemonOptions, Settings } from "@warden/settings";
import { assertEmbedded } from "@warden/store";
import type { RunStore } from "../record.ts";
import { openVerifiedStore } from "./open-store.ts";
import type { StoreGate } from "./store-gate.ts";

/** The daemon's hold on its store, of either kind. It tells the gate of damage and of outages. */
export interface HeldStore {
  /** Null if it was damaged or away when the daemon started. */
  readonly first: RunStore | null;
  /** Such as "in Postgres at HOST/DATABASE". Null for the embedded store. */
  readonly whereabouts: string | null;
  /** From now on `resume` gets the store anew after each outage. Nothing read before the outage holds. */
  afterOutage(resume: (store: RunStore) => Promise<void>): void;
  scrub(signal: AbortSignal): Promise<void>;
  writeFailure(): WardenError | null;
  close(): Promise<void>;
}

export async function holdStore(
  options: DaemonOptions,
  settings: Settings,
  gate: StoreGate,
): Promise<HeldStore> {
  if (settings.store_url !== undefined) {
    const { PostgresHold } = await import("./postgres-hold.ts");
    return PostgresHold.take(settings.store_url, options, gate);
  }
  assertEmbedded(options.dataDir);
  const store = await openVerifiedStore(options, gate);
  return {
    first: store,
    whereabouts: null,
    afterOutage() {},
    async scrub(signal) {
      if (store) await scrubStore(store, { verifier: options.programs.verifier, signal });
    },
    writeFailure: () => store?.writeFailure() ?? null,
    close: async () => store?.close(),
  };
}
