import { createLocks } from "@warden/async";
import type { WardenError } from "@warden/base";
import type { Forge } from "@warden/forges";
import type { Settings } from "@warden/settings";
import type { FollowUpServices } from "../../admission/planning/follow-up.ts";
import type { ProposedChange } from "../../changes/pull-requests.ts";
import { accessOfWatch, forgeOfChange } from "../../changes/watch/connect.ts";
import { Polls } from "../polls.ts";
import { SeenIssues } from "../seen-issues.ts";
import { observePull, type Seen } from "./observe.ts";
import { type LastLook, Pace } from "./pace.ts";

/** Nothing of this needs to survive a restart, which only makes the next look a full one. */
interface Turn {
  /** Another watch may have another token. */
  watchKey: string | undefined;
  nextTick: number;
  /** Null if the next look must be a full one. */
  last: LastLook | null;
}

/** A change that is not watched has only the daemon's own token, and often there is none. */
const TICKS_AFTER_UNWATCHED_FAILURE = 20;

/** Asks the forges about the open pull requests, each when it is due, and remembers which could not be asked. */
export class Poller {
  readonly pace: Pace;
  private readonly polls: Polls;
  private readonly turns = new Map<string, Turn>();
  private readonly seenIssues = new SeenIssues();
  private readonly withLock = createLocks();

  constructor(
    private readonly services: FollowUpServices,
    private readonly settings: Settings["git"],
  ) {
    this.pace = new Pace(settings.poll_interval);
    this.polls = new Polls(settings.poll_interval);
    services.projects.changed.add(() => this.polls.disconnect());
    const { changes, pullRequests } = services.delivery;
    changes.changed.add(({ id }) => {
      if (!pullRequests.get(id) && this.turns.delete(id)) this.polls.forget(id);
    });
  }

  dueAt(change: ProposedChange, now: number): number | null {
    if (!change.watch && now > Date.parse(change.updatedAt) + this.settings.watch_for) return null;
    const { nextTick } = this.turnOf(change, now);
    // A clock that was set back must not put the next look off.
    return nextTick > this.pace.tickAt(now) + TICKS_AFTER_UNWATCHED_FAILURE
      ? now
      : nextTick * this.pace.pollMs;
  }

  /** Null if nothing shows that it has changed, or if the look fails. */
  async look(change: ProposedChange, now: number): Promise<Seen | null> {
    const { pace, polls } = this;
    const turn = this.turnOf(change, now);
    const tick = pace.tickAt(now);
    turn.nextTick = tick + 1;
    const read = async (): Promise<Seen | null> => {
      const forge = await this.forgeOf(change);
      if (turn.last && !(await pace.needsLook(forge, change.repo, change.pr.number, turn.last, now)))
        return null;
      const seen = await observePull(this.services, forge, change, this.seenIssues);
      // A run that ended meanwhile has asked for another look.
      turn.last = turn.nextTick === 0 ? null : { tick, updatedAt: seen.pull.updatedAt };
      return seen;
    };
    try {
      // Forges ask that one client's requests come one after another.
      return await this.withLock(change.repo, () => polls.look(change.id, now, read));
    } catch {
      turn.last = null;
      if (!change.watch) turn.nextTick = tick + TICKS_AFTER_UNWATCHED_FAILURE;
      return null;
    }
  }

  /** Makes the next look a full one: at the next tick, or at once. */
  lookAgain(changeId: string, when: "next" | "now"): void {
    const turn = this.turns.get(changeId);
    if (turn) Object.assign(turn, { last: null }, when === "now" && { nextTick: 0 });
  }

  noteFailure({ id }: ProposedChange, error: unknown): void {
    this.polls.fail(id, error);
    this.lookAgain(id, "next");
  }

  /** Each watched change, with why its last look or step failed, if it did. */
  watched(): { change: ProposedChange; trouble: WardenError | null }[] {
    const changes = this.services.delivery.pullRequests.all().filter(({ watch }) => watch);
    return changes.map((change) => ({ change, trouble: this.polls.failureOf(change.id) }));
  }

  forgeOf(change: ProposedChange): Promise<Forge> {
    const { delivery } = this.services;
    return this.polls.connect(change.id, async () => {
      const run = await delivery.changes.latestRunOf(change);
      return forgeOfChange(delivery.repositories, change, run, accessOfWatch(delivery, change));
    });
  }

  private turnOf({ id, watch }: ProposedChange, now: number): Turn {
    const known = this.turns.get(id);
    if (known && known.watchKey === watch?.key) return known;
    this.polls.forget(id);
    // No one is waiting for news of a pull request that is not watched, so it has a whole interval to get some.
    const turn = { watchKey: watch?.key, nextTick: watch ? 0 : this.pace.tickAt(now) + 2, last: null };
    this.turns.set(id, turn);
    return turn;
  }
}
