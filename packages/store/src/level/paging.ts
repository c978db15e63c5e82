import { crc32 } from "node:zlib";
import type { IndexWrites } from "../disk.ts";
import type { IndexFiles } from "./index-files.ts";
import { type HeldPage, isStored, pageKey, type StoredPage } from "./page.ts";
import { type PostingChanges, PostingSet } from "./posting-set.ts";

/**
 * What Level holds of a set of postings: pages, and each commit's changes since they were written.
 * A commit touches several pages, mostly the same as the one before, so writing them each time would double its cost.
 */
export interface Paging {
  pages: number;
  /** The sum of the checksums of the entries in the list of pages. */
  digest: number;
  next_page: number;
  changes: number;
  /** The checksum of all the changes, in order. */
  changes_sum: number;
}

export interface Saved {
  postings: PostingSet;
  paging: Paging;
}

export const NO_PAGES: Paging = { pages: 0, digest: 0, next_page: 1, changes: 0, changes_sum: 0 };

// These bound the memory that held pages take, and the work of a start.
const MOST_CHANGES = 256;
const MOST_REPLACED_PAGES = 128;
const MOST_POSTINGS_IN_A_CHANGE = 512;

export async function loadPostings(files: IndexFiles, paging: Paging): Promise<PostingSet> {
  const entries: string[] = [];
  await files.scan("d", true, (_key, entry) => entries.push(entry));
  if (entries.reduce((total, entry) => (total + crc32(entry)) >>> 0, 0) !== paging.digest) {
    throw files.damage("its list of pages is incomplete or altered");
  }
  const texts = Array.from({ length: paging.changes }, (_, nth) => files.get(`c${nth}`) ?? "");
  if (texts.reduce((sum, text) => crc32(text, sum), 0) !== paging.changes_sum) {
    throw files.damage("its latest changes are incomplete or altered");
  }
  const pages = entries
    .map((entry): StoredPage => JSON.parse(entry))
    .sort((a, b) => (a.first < b.first ? -1 : 1));
  return new PostingSet(files.readPage, pages).with(new Map(texts.flatMap((text) => JSON.parse(text))));
}

export function arePagesDue({ postings, paging }: Saved, changes: PostingChanges): boolean {
  return (
    paging.changes >= MOST_CHANGES ||
    postings.replaced.length > MOST_REPLACED_PAGES ||
    changes.size > MOST_POSTINGS_IN_A_CHANGE
  );
}

export function writeChanges(
  { postings, paging }: Saved,
  changes: PostingChanges,
  writes: IndexWrites,
): Saved {
  const text = JSON.stringify([...changes]);
  writes.set(`c${paging.changes}`, text);
  const changes_sum = crc32(text, paging.changes_sum);
  return { postings, paging: { ...paging, changes: paging.changes + 1, changes_sum } };
}

export function writePages(files: IndexFiles, { postings, paging }: Saved, writes: IndexWrites): Saved {
  let { digest, next_page } = paging;
  for (let nth = 0; nth < paging.changes; nth++) writes.set(`c${nth}`, undefined);
  for (const page of postings.replaced) {
    writes.set(pageKey(page), undefined).set(`d${page.id}`, undefined);
    digest -= crc32(JSON.stringify(page));
  }
  function store({ first, count, postings }: HeldPage): StoredPage {
    const text = JSON.stringify(postings);
    const entry = JSON.stringify({ id: next_page++, first, count, sum: crc32(text) });
    // Parsed anew, since a concatenated string would keep all of its parts in memory.
    const page: StoredPage = JSON.parse(entry);
    writes.set(pageKey(page), text).set(`d${page.id}`, entry);
    digest += crc32(entry);
    return page;
  }
  const pages = postings.pages.map((page) => (isStored(page) ? page : store(page)));
  return {
    postings: new PostingSet(files.readPage, pages),
    paging: { ...NO_PAGES, pages: pages.length, digest: digest >>> 0, next_page },
  };
}
