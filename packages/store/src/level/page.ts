/** A page that Level holds. This is also its entry in the list of pages. */
export interface StoredPage {
  id: number;
  first: string;
  count: number;
  sum: number;
}

/** A page that has changed since the pages were last written. */
export interface HeldPage {
  first: string;
  count: number;
  postings: string[];
}

export type Page = StoredPage | HeldPage;

/** Gives a page's postings, or throws if they are not exactly those that its entry names. */
export type PageReader = (page: StoredPage) => string[];

const PAGE_POSTINGS = 64;

export function isStored(page: Page): page is StoredPage {
  return "id" in page;
}

/** Begins as the page does, so that the pages of one list lie together in LevelDB's files. */
export function pageKey({ id, first }: StoredPage): string {
  return `p${first.slice(0, 8)} ${id}`;
}

export function toPages(postings: string[]): HeldPage[] {
  const count = Math.ceil(postings.length / PAGE_POSTINGS);
  const edge = (nth: number): number => Math.floor((nth * postings.length) / count);
  const pages: HeldPage[] = [];
  for (let nth = 0; nth < count; nth++) {
    const part = postings.slice(edge(nth), edge(nth + 1));
    pages.push({ first: part[0] as string, count: part.length, postings: part });
  }
  return pages;
}

/** How many of the sorted postings come before `bound`. */
export function rankOf(postings: string[], bound: string): number {
  let low = 0;
  for (let high = postings.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((postings[middle] as string) < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}
