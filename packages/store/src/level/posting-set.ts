import { isStored, type Page, type PageReader, rankOf, type StoredPage, toPages } from "./page.ts";
import type { Range } from "./postings.ts";

/** Postings to add (true) and to remove (false). */
export type PostingChanges = Map<string, boolean>;

const MOST_ARGUMENTS = 1000;

/**
 * A sorted set of strings, kept in Level in pages. The list of pages, with their checksums, is in memory.
 * So a read knows what it must find, and a missing or older value is an error rather than a shorter answer.
 */
export class PostingSet {
  constructor(
    private readonly readStored: PageReader,
    readonly pages: Page[],
    /** Pages that are still in Level, and that held ones have taken the place of. */
    readonly replaced: StoredPage[] = [],
  ) {}

  *ascending({ from, to }: Range): Generator<string> {
    for (let index = this.pageFor(from); ; index++) {
      const page = this.pages[index];
      if (!page || page.first >= to) return;
      const postings = this.read(page);
      yield* postings.slice(rankOf(postings, from), rankOf(postings, to));
    }
  }

  *descending({ from, to }: Range): Generator<string> {
    for (let index = this.pageFor(to); ; index--) {
      const page = this.pages[index];
      if (!page) return;
      const postings = this.read(page);
      yield* postings.slice(rankOf(postings, from), rankOf(postings, to)).reverse();
      if (page.first <= from) return;
    }
  }

  first({ from, to }: Range): string | undefined {
    const index = this.pageFor(from);
    const postings = this.read(this.pages[index]);
    const posting = postings[rankOf(postings, from)] ?? this.pages[index + 1]?.first;
    return posting !== undefined && posting < to ? posting : undefined;
  }

  /** Reads two pages at most. */
  count({ from, to }: Range): number {
    const first = this.pageFor(from);
    const last = this.pageFor(to);
    let total = rankOf(this.read(this.pages[last]), to) - rankOf(this.read(this.pages[first]), from);
    for (let index = first; index < last; index++) total += this.pages[index]?.count ?? 0;
    return total;
  }

  with(changes: PostingChanges): PostingSet {
    const byPage = new Map<number, string[]>();
    for (const posting of changes.keys()) {
      const index = this.pageFor(posting);
      byPage.get(index)?.push(posting) ?? byPage.set(index, [posting]);
    }
    let pages = this.pages.slice();
    const replaced = this.replaced.slice();
    for (const [index, changed] of [...byPage].sort(([a], [b]) => b - a)) {
      const old = this.pages[index];
      if (old && isStored(old)) replaced.push(old);
      const fresh = toPages(merged(this.read(old), changed.sort(), changes));
      if (fresh.length <= MOST_ARGUMENTS) pages.splice(index, 1, ...fresh);
      else pages = pages.slice(0, index).concat(fresh, pages.slice(index + 1));
    }
    return new PostingSet(this.readStored, pages, replaced);
  }

  emptied(): PostingSet {
    return new PostingSet(this.readStored, [], this.replaced.concat(this.pages.filter(isStored)));
  }

  private read(page: Page | undefined): string[] {
    if (!page) return [];
    return isStored(page) ? this.readStored(page) : page.postings;
  }

  /** The last page that starts at or before the posting, else the first. */
  private pageFor(posting: string): number {
    let low = 0;
    for (let high = this.pages.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((this.pages[middle] as Page).first <= posting) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

function merged(postings: string[], changed: string[], changes: PostingChanges): string[] {
  const result: string[] = [];
  let next = 0;
  for (const posting of changed) {
    for (const rank = rankOf(postings, posting); next < rank; next++) result.push(postings[next] as string);
    if (postings[next] === posting) next++;
    if (changes.get(posting)) result.push(posting);
  }
  return result.concat(postings.slice(next));
}
