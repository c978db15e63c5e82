import { crc32 } from "node:zlib";
import type { IndexWrites } from "../disk.ts";
import type { Range } from "./postings.ts";

export interface PageRef {
  id: number;
  first: string;
  count: number;
  sum: number;
}

/** Gives a page's postings, or throws if they are not exactly those that the reference names. */
export type PageReader = (page: PageRef) => string[];

const PAGE_POSTINGS = 64;

/**
 * A sorted set of strings, kept in Level in pages. The list of pages, with their checksums, is in memory.
 * So a read knows what it must find, and a missing or older value is an error rather than a shorter answer.
 */
export class PostingSet {
  constructor(
    private readonly read: PageReader,
    readonly pages: PageRef[],
    /** The sum of the checksums of the pages' directory entries. */
    readonly digest: number,
    readonly nextPage: number,
  ) {}

  *ascending({ from, to }: Range): Generator<string> {
    for (let index = this.pageFor(from); ; index++) {
      const page = this.pages[index];
      if (!page || page.first >= to) return;
      for (const posting of this.read(page)) if (posting >= from && posting < to) yield posting;
    }
  }

  *descending({ from, to }: Range): Generator<string> {
    for (let index = this.pageFor(to); ; index--) {
      const page = this.pages[index];
      if (!page) return;
      for (const posting of this.read(page).toReversed()) if (posting >= from && posting < to) yield posting;
      if (page.first <= from) return;
    }
  }

  /** Reads two pages at most. */
  count({ from, to }: Range): number {
    const first = this.pageFor(from);
    const last = this.pageFor(to);
    let total = this.countBelow(last, to) - this.countBelow(first, from);
    for (let index = first; index < last; index++) total += this.pages[index]?.count ?? 0;
    return total;
  }

  /** The set with postings added (true) and removed (false). What Level needs for it goes into `writes`. */
  with(changes: Map<string, boolean>, writes: IndexWrites): PostingSet {
    const byPage = new Map<number, string[]>();
    for (const posting of changes.keys()) {
      const index = this.pageFor(posting);
      byPage.get(index)?.push(posting) ?? byPage.set(index, [posting]);
    }
    let { pages, digest, nextPage } = this;
    pages = pages.slice();
    for (const [index, changed] of [...byPage].sort(([a], [b]) => b - a)) {
      const old = this.pages[index];
      if (old) digest -= erasePage(old, writes);
      const kept = old ? this.read(old).filter((posting) => !changes.has(posting)) : [];
      const postings = kept.concat(changed.filter((posting) => changes.get(posting))).sort();
      const fresh = split(postings).map((part, nth) => {
        const page = writePage(old && nth === 0 ? old.id : nextPage++, part, writes);
        digest += crc32(directoryEntry(page));
        return page;
      });
      if (old && fresh[0] && fresh.length === 1) pages[index] = fresh[0];
      else pages = pages.slice(0, index).concat(fresh, pages.slice(index + 1));
    }
    return new PostingSet(this.read, pages, digest >>> 0, nextPage);
  }

  emptied(writes: IndexWrites): PostingSet {
    for (const page of this.pages) erasePage(page, writes);
    return new PostingSet(this.read, [], 0, this.nextPage);
  }

  /** The last page that starts at or before the posting, else the first. */
  private pageFor(posting: string): number {
    let low = 0;
    for (let high = this.pages.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((this.pages[middle] as PageRef).first <= posting) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private countBelow(index: number, bound: string): number {
    const page = this.pages[index];
    return page ? this.read(page).filter((posting) => posting < bound).length : 0;
  }
}

export function pageKey(id: number): string {
  return `p${id}`;
}

function directoryEntry({ id, first, count, sum }: PageRef): string {
  return JSON.stringify({ id, first, count, sum });
}

function writePage(id: number, postings: string[], writes: IndexWrites): PageRef {
  const text = JSON.stringify(postings);
  // Parsed anew, since a concatenated string would keep all of its parts in memory.
  const page = {
    id,
    first: JSON.parse(JSON.stringify(postings[0])),
    count: postings.length,
    sum: crc32(text),
  };
  writes.set(pageKey(id), text).set(`d${id}`, directoryEntry(page));
  return page;
}

function erasePage(page: PageRef, writes: IndexWrites): number {
  writes.set(pageKey(page.id), undefined).set(`d${page.id}`, undefined);
  return crc32(directoryEntry(page));
}

function split(postings: string[]): string[][] {
  const parts = Math.ceil(postings.length / PAGE_POSTINGS);
  const edge = (nth: number): number => Math.floor((nth * postings.length) / parts);
  return Array.from({ length: parts }, (_, nth) => postings.slice(edge(nth), edge(nth + 1)));
}
