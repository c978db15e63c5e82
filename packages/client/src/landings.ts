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
/** A forge may take days, and each look at a change asks git. */
const LOOK_AT_FORGE_EVERY_MS = 2000;

/** Waits until each of the changes that are added has left its landing queue, or its forge is done with it. It outlasts a daemon that is away. */
export class LandingWaiter {
  private readonly pending = new Set<string>();
  private readonly ended = new Map<string, Change>();
  private readonly nextLooks = new Map<string, number>();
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
        const isDue = (id: string): boolean => Date.now() >= (this.nextLooks.get(id) ?? 0);
        for (const id of asked.filter((each) => !queued.has(each) && isDue(each))) {
          const change = await client.call("getChange", { id, signal });
          this.nextLooks.set(id, Date.now() + LOOK_AT_FORGE_EVERY_MS);
          if (isWithForge(change)) continue;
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

/** A watch tries a failed push again, so that is not yet the end. */
function isWithForge({ watch, state, reason }: Change): boolean {
  return watch?.land === true && (state === "landing" || state === "working" || reason === "delivery_failed");
}
