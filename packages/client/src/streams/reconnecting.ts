import { isWardenError } from "@warden/base";

export interface FollowOptions {
  signal?: AbortSignal;
  /** Told when the daemon is lost, and when it is back. */
  onConnection?(isConnected: boolean): void;
}

/** Long enough for a daemon to restart. */
const OUTAGE_PATIENCE_MS = 15_000;
const RETRY_MS = 200;

/** Opens a stream again after the daemon has gone away. `open` must itself go on from where it was. */
export async function* reconnecting<Item>(
  open: () => Promise<AsyncIterable<Item>>,
  { signal, onConnection }: FollowOptions,
): AsyncGenerator<Item> {
  let stream: AsyncIterable<Item> | null = await open();
  let lostAt = 0;
  for (;;) {
    try {
      if (!stream) {
        stream = await open();
        onConnection?.(true);
      }
      return yield* stream;
    } catch (error) {
      if (signal?.aborted || !isWardenError(error, "daemon_unreachable")) throw error;
      if (stream) {
        lostAt = Date.now();
        onConnection?.(false);
      }
      stream = null;
      if (Date.now() - lostAt > OUTAGE_PATIENCE_MS) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
