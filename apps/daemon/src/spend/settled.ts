import { isClosed, LIMITS } from "@warden/protocol";
import type { Documents, FeedEntry } from "@warden/store";
import { allRuns } from "../runs/all-runs.ts";
import { endOfFeed } from "../runs/end-of-feed.ts";
import type { FeedItem } from "../runs/history.ts";
import { INDEX } from "../runs/indexes.ts";
import type { RunRecord, RunStore } from "../runs/record.ts";
import { type Share, sharesOf, Tally } from "./shares.ts";

interface Checkpoint {
  /** The last entry of the feed that `shares` covers. */
  through: FeedEntry<FeedItem> | null;
  shares: Share[];
}

const CHECKPOINT_ID = "spend";
const ENTRIES_PER_CHECKPOINT = 1000;

/**
 * The spend of the runs that had closed at some point of the feed. The records are the truth: the checkpoint only
 * spares a start-up the reading of them all, and is made anew when it is missing or does not fit the feed.
 */
export class Settled {
  readonly tally = new Tally();
  private through: Checkpoint["through"] = null;
  private savedSeq = 0;

  private constructor(private readonly store: RunStore) {}

  /** No run may close meanwhile. */
  static async load(store: RunStore): Promise<Settled> {
    const settled = new Settled(store);
    const saved = (await checkpoints(store).get(CHECKPOINT_ID))?.value;
    if (saved?.through && (await isInFeed(store, saved.through))) {
      settled.tally.add(saved.shares);
      settled.through = saved.through;
      settled.savedSeq = saved.through.seq;
      return settled;
    }
    for await (const record of allRuns(store, { scope: "closed", by: INDEX.agentRuns })) {
      settled.tally.add(sharesOf(record));
    }
    const end = await endOfFeed(store);
    settled.through = (await store.readFeed(Math.max(0, end - 1), 1))[0] ?? null;
    return settled;
  }

  /**
   * Counts the runs that have closed since. It stops at one that `release` will not hand over yet, and does not read those
   * that `isFree` vouches for.
   */
  async catchUp(isFree: (id: string) => boolean, release: (record: RunRecord) => boolean): Promise<void> {
    for (;;) {
      const entries = await this.store.readFeed(this.through?.seq ?? 0, LIMITS.pageSize);
      if (entries.length === 0) return;
      for (const entry of entries) {
        const { type, data, run_id } = entry.transition;
        const closed =
          type === "state" && isClosed(data.state) && !isFree(run_id) && (await this.store.getRun(run_id));
        if (closed && !release(closed.value)) return;
        if (closed) this.tally.add(sharesOf(closed.value));
        this.through = entry;
      }
    }
  }

  async saveIfDue(): Promise<void> {
    const { through } = this;
    if (!through || through.seq - this.savedSeq < ENTRIES_PER_CHECKPOINT) return;
    await save(this.store, { through, shares: this.tally.all() });
    this.savedSeq = through.seq;
  }
}

/** Discards the checkpoint. Call it when closed runs change their project. */
export function forgetSettled(store: RunStore): Promise<void> {
  return save(store, { through: null, shares: [] });
}

async function save(store: RunStore, value: Checkpoint): Promise<void> {
  const rev = ((await checkpoints(store).get(CHECKPOINT_ID))?.rev ?? 0) + 1;
  await checkpoints(store).put({ id: CHECKPOINT_ID, rev, keys: {}, unique: [], value });
}

function checkpoints(store: RunStore): Documents<Checkpoint> {
  return store.documents("settings");
}

// A repair that lost a part of the feed has numbered later entries anew.
async function isInFeed(store: RunStore, { seq, transition }: FeedEntry<FeedItem>): Promise<boolean> {
  const [found] = await store.readFeed(seq - 1, 1);
  return (
    found?.seq === seq &&
    found.transition.run_id === transition.run_id &&
    found.transition.time === transition.time
  );
}
