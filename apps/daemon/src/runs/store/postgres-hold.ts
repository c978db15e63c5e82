import { setTimeout as sleep } from "node:timers/promises";
import { isWardenError, toWardenError, WardenError } from "@warden/base";
import type { DaemonOptions } from "@warden/settings";
import { readBinding } from "@warden/store";
import { Database, type PostgresStore } from "@warden/store/postgres";
import type { FeedItem } from "../history.ts";
import type { RunRecord, RunStore } from "../record.ts";
import { damageOf } from "./damage.ts";
import type { HeldStore } from "./held-store.ts";
import type { StoreGate } from "./store-gate.ts";

type OpenStore = PostgresStore<RunRecord, FeedItem>;

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
/** The old services' last steps, such as saving a run's work, should be over before the new services repeat them. */
const OLD_SERVICES_PATIENCE_MS = 60_000;

/**
 * Keeps the daemon on Postgres. While the connection is lost, so is the lock, and another owner may change anything.
 * So the services are dropped, and new ones start from the store as after a restart.
 */
export class PostgresHold implements HeldStore {
  first: OpenStore | null = null;
  readonly whereabouts: string;
  private current: OpenStore | null = null;
  private isClosed = false;

  private constructor(
    private readonly database: Database,
    private readonly gate: StoreGate,
  ) {
    this.whereabouts = `in Postgres at ${database.place}`;
  }

  static async take(
    url: string,
    { dataDir, onProgress }: DaemonOptions,
    gate: StoreGate,
  ): Promise<PostgresHold> {
    const hold = new PostgresHold(new Database(url, dataDir), gate);
    try {
      onProgress(`verifying the store ${hold.whereabouts}`);
      const store = await hold.open();
      await store.verify();
      hold.first = store;
    } catch (error) {
      // A database that this data directory has never reached is more likely a mistake than an outage.
      if (isWardenError(error, "store_unavailable") && readBinding(dataDir)) gate.suspend(error);
      else if (!gate.damage) throw error;
    }
    return hold;
  }

  afterOutage(resume: (store: RunStore) => Promise<void>): void {
    void this.keepOpen(resume);
  }

  async scrub(signal: AbortSignal): Promise<void> {
    await this.current?.verify(signal);
  }

  writeFailure(): null {
    return null;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.current?.close();
  }

  private async open(): Promise<OpenStore> {
    const { database, gate } = this;
    this.current = await database.open((findings) =>
      gate.degrade(damageOf(database.dataDir, findings, true)),
    );
    return this.current;
  }

  private async keepOpen(resume: (store: RunStore) => Promise<void>): Promise<void> {
    const { gate } = this;
    let isVerified = this.first !== null;
    let reason = await this.current?.ended;
    for (let delayMs = FIRST_RETRY_MS; !this.isClosed && !gate.damage; ) {
      if (reason) gate.suspend(asOutage(reason));
      await Promise.race([gate.stopped, sleep(OLD_SERVICES_PATIENCE_MS, null, { ref: false })]);
      await sleep(delayMs);
      delayMs = Math.min(2 * delayMs, LONGEST_RETRY_MS);
      try {
        const store = await this.open();
        if (this.isClosed) return await store.close();
        if (!isVerified) await store.verify();
        isVerified = true;
        await resume(store);
        const resumedAt = Date.now();
        reason = await store.ended;
        // A server that takes connections and fails every write must not be hammered.
        if (Date.now() - resumedAt > LONGEST_RETRY_MS) delayMs = FIRST_RETRY_MS;
      } catch (error) {
        reason = toWardenError(error);
        if (!gate.damage) await this.current?.close();
      }
    }
  }
}

// Any failure to reach the store is reported as an outage, because the request that meets it is not at fault.
function asOutage({ code, message, nextStep }: WardenError): WardenError {
  return new WardenError(code === "store_owned" ? code : "store_unavailable", message, nextStep);
}
