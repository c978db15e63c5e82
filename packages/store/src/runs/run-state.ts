import type { Engine } from "../engine/engine.ts";
import type { Change, Line } from "../format/line.ts";
import type { Listing } from "../level/index-view.ts";
import { idsFrom, postingsOf } from "../level/postings.ts";
import { Feed } from "./feed.ts";
import { Overlaps } from "./overlaps.ts";

/** The three collections of runs as one whole, with the follow-up writes that they still owe each other. */
export class RunState {
  readonly feed: Feed;
  readonly overlaps = new Overlaps();
  /** Records of `agents` whose runs are in `closed` already. They count for nothing, and await their tombstones. */
  readonly superseded = new Map<string, Listing>();

  constructor(readonly engine: Engine) {
    this.feed = new Feed(engine);
    const open = engine.view("agents");
    for (const id of open.ids()) {
      const listing = engine.view("closed").stampOf(id) && open.listingOf(id);
      if (listing) this.superseded.set(id, listing);
    }
  }

  find(id: string): Line | null {
    return this.engine.view(this.isOpen(id) ? "agents" : "closed").get(id);
  }

  isOpen(id: string): boolean {
    return !this.superseded.has(id) && this.engine.view("agents").stampOf(id) !== null;
  }

  findIds(prefix: string, limit: number): string[] {
    const idsIn = (name: string): string[] => {
      const ids: string[] = [];
      for (const id of this.engine.view(name).ids(idsFrom(prefix))) {
        if (ids.length >= limit || !id.startsWith(prefix)) break;
        ids.push(id);
      }
      return ids;
    };
    return [...new Set([...idsIn("agents"), ...idsIn("closed")])].sort().slice(0, limit);
  }

  /** Tombstones ride along with any commit to `agents`, ahead of the records that may reuse their terms. */
  async commitOpen(puts: Change[], onVisible?: () => void): Promise<void> {
    const { writer } = this.engine;
    const tombstones = [...this.superseded.values()].map(
      ({ stamp: { id, rev } }): Change => ({ op: "delete", id, rev: rev + 1, writer }),
    );
    if (tombstones.length + puts.length === 0) return;
    await this.engine.commit("agents", [...tombstones, ...puts], () => {
      this.superseded.clear();
      onVisible?.();
    });
  }

  async commitClosed(puts: Change[], onVisible: () => void): Promise<void> {
    const latest = [...new Map(puts.map((put) => [put.id, put])).values()].map((put) => ({
      put,
      open: this.engine.view("agents").listingOf(put.id),
      before: this.engine.view("closed").listingOf(put.id),
    }));
    await this.engine.commit("closed", puts, () => {
      for (const { put, open, before } of latest) {
        if (open) this.superseded.set(put.id, open);
        this.overlaps.follow(before?.postings ?? [], postingsOf(put));
      }
      onVisible();
    });
  }

  async settle(): Promise<void> {
    await this.feed.flush();
    await this.commitOpen([]);
  }
}
