import type { Forge } from "@warden/forges";

/** What is remembered of the last look at one pull request. */
export interface LastLook {
  tick: number;
  /** When the forge said that it was last updated. */
  updatedAt: number;
}

const MAX_TICKS_APART = 16;
/** A pull request is left alone for at most this share of the time for which it has been quiet. */
const QUIET_SHARE = 1 / 8;

/**
 * Decides which pull requests are read in full at each tick of `git.poll_interval`. One request for each repository shows
 * which have a new comment, review or commit. A check or a conflict shows only in a full look, which is the rarer the
 * longer a pull request has been quiet.
 */
export class Pace {
  private updates = { tick: 0, byRepo: new Map<string, Promise<Map<number, number>>>() };

  constructor(readonly pollMs: number) {}

  tickAt(now: number): number {
    return Math.floor(now / this.pollMs);
  }

  async needsLook(
    forge: Pick<Forge, "lastUpdates">,
    repo: string,
    number: number,
    last: LastLook,
    now: number,
  ): Promise<boolean> {
    const tick = this.tickAt(now);
    const allowed = ((now - last.updatedAt) * QUIET_SHARE) / this.pollMs;
    const apart = Math.min(MAX_TICKS_APART, 2 ** Math.floor(Math.log2(Math.max(1, allowed))));
    // The number spreads the looks at a repository's pull requests over the ticks.
    const turnOf = (each: number): number => Math.floor((each + number) / apart);
    if (turnOf(tick) !== turnOf(last.tick)) return true;

    if (this.updates.tick !== tick) this.updates = { tick, byRepo: new Map() };
    const updates = this.updates.byRepo.get(repo) ?? forge.lastUpdates();
    this.updates.byRepo.set(repo, updates);
    // The list may have been asked for with another change's token, so only a look of its own tells of a failure.
    return updates.then(
      (times) => (times.get(number) ?? 0) > last.updatedAt,
      () => true,
    );
  }
}
