import type { Issue } from "@warden/forges";
import { LRUCache } from "lru-cache";

/** A forge's times are in whole seconds, so an issue can change again without a new time until that second is over. */
const SAME_TIME_MS = 1500;

/** Remembers which issues have been dealt with as they are, so that a quiet one costs no further request. */
export class SeenIssues {
  private readonly seen = new LRUCache<string, { updatedAt: string; since: number; isFinal: boolean }>({
    max: 20_000,
  });

  isSettled(key: string, { updatedAt }: Issue): boolean {
    const last = this.seen.get(key);
    return last?.updatedAt === updatedAt && last.isFinal;
  }

  /** `lookedAt` is when the look that dealt with it began. */
  settle(key: string, { updatedAt }: Issue, lookedAt: number): void {
    const last = this.seen.get(key);
    const since = last?.updatedAt === updatedAt ? last.since : Date.now();
    this.seen.set(key, { updatedAt, since, isFinal: lookedAt - since >= SAME_TIME_MS });
  }
}
