import { isWardenError, type WardenError } from "@warden/base";
import type { FeedEvent } from "@warden/protocol";
import type { Client } from "../client.ts";
import { pause } from "../pause.ts";

export interface FeedOptions {
  /** The last `seq` already dealt with. */
  after: number;
  follow?: boolean;
  /** Told once of each outage that a follower waits out. */
  onOutage?(error: WardenError): void;
}

const POLL_MS = 500;

/** The feed in pages, with no gap or repeat. The daemon keeps nothing for a reader, so a slow one costs it nothing. */
export async function* readFeed(client: Client, options: FeedOptions): AsyncGenerator<FeedEvent[]> {
  let { after } = options;
  for (;;) {
    const page = await despiteOutages(() => client.call("feed", { query: { after } }), options);
    after = page.next_after;
    if (page.entries.length > 0) yield page.entries;
    else if (options.follow) await pause(POLL_MS);
    else return;
  }
}

/** A follower tries again until the daemon and its store are back. */
export async function despiteOutages<Result>(
  call: () => Promise<Result>,
  { follow, onOutage }: Omit<FeedOptions, "after">,
): Promise<Result> {
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await call();
    } catch (error) {
      if (!follow || !isWardenError(error, "daemon_unreachable", "store_degraded", "store_unavailable"))
        throw error;
      if (isFirst) onOutage?.(error);
      await pause(POLL_MS);
    }
  }
}

/** Whether the daemon's feed has this very entry. A cursor into another store's feed would skip or repeat entries. */
export async function feedHas(client: Client, { seq, time, run_id }: FeedMark): Promise<boolean> {
  const [entry] = (await client.call("feed", { query: { after: seq - 1, limit: 1 } })).entries;
  return entry?.time === time && entry.run_id === run_id;
}

export type FeedMark = Pick<FeedEvent, "seq" | "time" | "run_id">;
