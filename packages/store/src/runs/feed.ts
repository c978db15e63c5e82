import type { Engine } from "../engine/engine.ts";
import type { Change, FeedItem } from "../format/line.ts";
import { idOf, idsFrom, padNumber, transitionsAfter } from "../level/postings.ts";
import type { FeedEntry } from "../store.ts";

const ITEMS_PER_RECORD = 100;

/**
 * A transition is first stored in its run's own line, and copied to the feed collection later, many at a time.
 * Until then each new line of that run repeats it, so the run's latest line always has it, in two copies.
 */
export class Feed {
  private waiting: FeedItem[] = [];
  private readonly waitingByRun = new Map<string, FeedItem[]>();
  last: number;

  constructor(private readonly engine: Engine) {
    const [newest] = engine.view("feed").postings.descending(idsFrom(""));
    const copied = newest === undefined ? 0 : Number(idOf(newest));
    const items = new Map<number, FeedItem>();
    for (const view of [engine.view("agents"), engine.view("closed")]) {
      for (const id of view.ids(transitionsAfter(copied))) {
        for (const item of view.require(id).feed ?? []) if (item.n > copied) items.set(item.n, item);
      }
    }
    this.last = copied;
    this.add([...items.values()].sort((a, b) => a.n - b.n));
  }

  get backlog(): number {
    return this.waiting.length;
  }

  waitingFor(id: string): FeedItem[] {
    return this.waitingByRun.get(id) ?? [];
  }

  add(items: FeedItem[]): void {
    for (const item of items) {
      this.waiting.push(item);
      this.waitingByRun.set(item.id, [...this.waitingFor(item.id), item]);
      this.last = item.n;
    }
  }

  read<Transition>(after: number, limit: number): FeedEntry<Transition>[] {
    const entries: FeedEntry<Transition>[] = [];
    for (const { n, transition } of this.itemsAfter(after)) {
      if (entries.length >= limit) break;
      entries.push({ seq: n, transition: transition as Transition });
    }
    return entries;
  }

  async flush(): Promise<void> {
    if (this.waiting.length === 0) return;
    await this.engine.commit("feed", feedRecords(this.waiting, this.engine.writer), () => {
      this.waiting = [];
      this.waitingByRun.clear();
    });
  }

  private *itemsAfter(after: number): Generator<FeedItem> {
    if (after >= this.last) return;
    const view = this.engine.view("feed");
    for (const id of view.ids(idsFrom(padNumber(Math.max(0, Math.floor(after)) + 1)))) {
      yield* (view.require(id).value as FeedItem[]).filter(({ n }) => n > after);
    }
    for (const item of this.waiting) if (item.n > after) yield structuredClone(item);
  }
}

/** A feed record holds consecutive transitions, and its id is the number of the last. */
export function feedRecords(items: FeedItem[], writer: string): Change[] {
  const records: Change[] = [];
  for (let start = 0; start < items.length; start += ITEMS_PER_RECORD) {
    const value = items.slice(start, start + ITEMS_PER_RECORD);
    records.push({ op: "put", id: padNumber(value.at(-1)?.n ?? 0), rev: 1, writer, value });
  }
  return records;
}
