import { isWardenError } from "@warden/base";
import type { Change, Landing } from "@warden/protocol";
import type { Client } from "./client.ts";

export interface LandingWatch {
  signal?: AbortSignal;
  /** Is given the entries of the wanted changes at each look. */
  onQueue?(landings: Landing[]): void;
  /** A change has left its queue. */
  onEnded?(change: Change): void;
}

const LOOK_EVERY_MS = 200;

/** Waits until each of the changes that are added has left its landing queue. It outlasts a daemon that is away. */
export class LandingWaiter {
  private readonly pending = new Set<string>();
  private readonly ended = new Map<string, Change>();
  private looking: Promise<void> | null = null;

  constructor(
    private readonly client: Client,
    private readonly watch: LandingWatch = {},
  ) {}

  add(changeId: string): void {
    if (this.ended.has(changeId)) return;
    this.pending.add(changeId);
    this.looking ??= this.look();
    // `done` reports the failure.
    this.looking.catch(() => {});
  }

  /** Each change as it then stood, by its id. */
  async done(): Promise<Map<string, Change>> {
    await this.looking;
    return this.ended;
  }

  private async look(): Promise<void> {
    const { client, pending, watch } = this;
    const { signal } = watch;
    do {
      try {
        const asked = [...pending];
        const { landings } = await client.call("listLandings", { signal });
        watch.onQueue?.(landings.filter(({ change_id }) => pending.has(change_id)));
        const queued = new Set(landings.map(({ change_id }) => change_id));
        for (const id of asked.filter((each) => !queued.has(each))) {
          const change = await client.call("getChange", { id, signal });
          pending.delete(id);
          this.ended.set(id, change);
          watch.onEnded?.(change);
        }
      } catch (error) {
        if (
          signal?.aborted ||
          !isWardenError(error, "daemon_unreachable", "store_degraded", "store_unavailable")
        )
          throw error;
      }
      if (pending.size > 0) await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    } while (pending.size > 0);
    this.looking = null;
  }
}
