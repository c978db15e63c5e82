import { createLocks } from "@warden/async";
import { toWardenError, type WardenError } from "@warden/base";
import type { Forge } from "@warden/forges";
import type { Settings } from "@warden/settings";
import type { FollowUpServices } from "../../admission/planning/follow-up.ts";
import type { ProposedChange } from "../../changes/pull-requests.ts";
import { accessOfWatch, forgeOfChange } from "../../changes/watch/connect.ts";
import { observePull, type Seen } from "./observe.ts";
import { type LastLook, Pace } from "./pace.ts";

/** Nothing of this needs to survive a restart, which only makes the next look a full one. */
interface Polling {
  /** The key of the watch whose token `forge` has. */
  watchKey: string | undefined;
  forge: Forge | null;
  nextTick: number;
  /** Null if the next look must be a full one. */
  last: LastLook | null;
  trouble: WardenError | null;
}

/** A change that is not watched has only the daemon's own token, and often there is none. */
const TICKS_AFTER_UNWATCHED_FAILURE = 20;

/** Asks the forges about the open pull requests, each when it is due, and remembers which could not be asked. */
export class Poller {
  readonly pace: Pace;
  private readonly pollings = new Map<string, Polling>();
  private readonly withLock = createLocks();

  constructor(
    private readonly services: FollowUpServices,
    private readonly settings: Settings["git"],
  ) {
    this.pace = new Pace(settings.poll_interval);
    const { changes, pullRequests } = services.delivery;
    changes.changed.add(({ id }) => {
      if (!pullRequests.get(id)) this.pollings.delete(id);
    });
  }

  dueAt(change: ProposedChange, now: number): number | null {
    if (!change.watch && now > Date.parse(change.updatedAt) + this.settings.watch_for) return null;
    // A clock that was set back must not put the next look off.
    const { nextTick } = this.pollingOf(change, now);
    return nextTick > this.pace.tickAt(now) + TICKS_AFTER_UNWATCHED_FAILURE
      ? now
      : nextTick * this.pace.pollMs;
  }

  /** Null if nothing shows that it has changed, or if the look fails. */
  look(change: ProposedChange, now: number): Promise<Seen | null> {
    const { pace } = this;
    const polling = this.pollingOf(change, now);
    const tick = pace.tickAt(now);
    polling.nextTick = tick + 1;
    // Forges ask that one client's requests come one after another.
    return this.withLock(change.repo, async () => {
      try {
        const forge = await this.forgeOf(change);
        const { last } = polling;
        if (last && !(await pace.needsLook(forge, change.repo, change.pr.number, last, now))) return null;
        const seen = await observePull(this.services, forge, change);
        Object.assign(polling, { last: { tick, updatedAt: seen.pull.updatedAt }, trouble: null });
        return seen;
      } catch (error) {
        this.noteFailure(change, error);
        if (!change.watch) polling.nextTick = tick + TICKS_AFTER_UNWATCHED_FAILURE;
        return null;
      }
    });
  }

  /** Makes the next look a full one: at the next tick, or at once. */
  lookAgain(changeId: string, when: "next" | "now"): void {
    const polling = this.pollings.get(changeId);
    if (polling) Object.assign(polling, { last: null }, when === "now" && { nextTick: 0 });
  }

  /** The connection is made anew for the next look, since the token may have been replaced by then. */
  noteFailure({ id }: ProposedChange, error: unknown): void {
    const polling = this.pollings.get(id);
    if (polling) Object.assign(polling, { forge: null, last: null, trouble: toWardenError(error) });
  }

  /** Each watched change, with why its last look or step failed, if it did. */
  watched(): { change: ProposedChange; trouble: WardenError | null }[] {
    const changes = this.services.delivery.pullRequests.all().filter(({ watch }) => watch);
    return changes.map((change) => ({ change, trouble: this.pollings.get(change.id)?.trouble ?? null }));
  }

  /** A connection is kept, since making one takes several processes. */
  async forgeOf(change: ProposedChange): Promise<Forge> {
    const { delivery } = this.services;
    const polling = this.pollings.get(change.id);
    if (polling?.forge) return polling.forge;
    const run = await delivery.changes.latestRunOf(change);
    const forge = await forgeOfChange(delivery.repositories, change, run, accessOfWatch(delivery, change));
    if (polling) polling.forge = forge;
    return forge;
  }

  private pollingOf({ id, watch }: ProposedChange, now: number): Polling {
    const known = this.pollings.get(id);
    if (known && known.watchKey === watch?.key) return known;
    // No one is waiting for news of a pull request that is not watched, so it has a whole interval to get some.
    const nextTick = watch ? 0 : this.pace.tickAt(now) + 2;
    const polling = { watchKey: watch?.key, forge: null, nextTick, last: null, trouble: null };
    this.pollings.set(id, polling);
    return polling;
  }
}
