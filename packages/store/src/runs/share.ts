import type { IndexView, Listing } from "../level/index-view.ts";
import { idOf, keyRange, postingsOf, type Range } from "../level/postings.ts";
import type { RunQuery } from "../store.ts";

/** One collection's share of a listing. */
export interface Share {
  total: number;
  /** In order, from after the cursor. */
  postings: Iterable<string>;
}

export type Lists = Pick<RunQuery, "by" | "having" | "order">;

/** Records that are to be left out of the total. */
export type Hidden = ReadonlyMap<string, Listing>;

/** Reading a record costs about as much as passing this many postings. */
const POSTINGS_PER_RECORD = 40;

export function shareOfOneList(view: IndexView, { by, order }: Lists, rest: Range, hidden: Hidden): Share {
  const list = keyRange(by);
  const listedButHidden = [...hidden.values()].filter(({ postings }) => postings.some(isIn(list))).length;
  return { total: view.postings.count(list) - listedButHidden, postings: view.postings[order](rest) };
}

/** Starts from the shortest list, and then checks its records or passes over the other lists, whichever is less. */
export function shareOfLists(view: IndexView, query: Lists, rest: Range, hidden: Hidden): Share {
  const lists = [query.by, ...(query.having ?? [])]
    .map((term) => ({ term, size: view.postings.count(keyRange(term)) }))
    .sort((a, b) => a.size - b.size);
  let ids = new Set(those(view.ids(keyRange(lists[0]?.term ?? query.by)), (id) => !hidden.has(id)));

  if (ids.size * POSTINGS_PER_RECORD < (lists.at(-1)?.size ?? 0)) {
    const postings = [...ids].flatMap((id) => matchOf(postingsOf(view.require(id)), query) ?? []).sort();
    if (query.order === "descending") postings.reverse();
    return { total: postings.length, postings: postings.filter(isIn(rest)) };
  }
  for (const { term } of lists.slice(1)) ids = new Set(those(view.ids(keyRange(term)), (id) => ids.has(id)));
  return { total: ids.size, postings: those(view.postings[query.order](rest), (at) => ids.has(idOf(at))) };
}

/** Of one record's postings: that in the list `by`, if the record is in all the others too. */
export function matchOf(postings: string[], { by, having = [] }: Lists): string | undefined {
  const inList = (term: string): string | undefined => postings.find(isIn(keyRange(term)));
  return having.every(inList) ? inList(by) : undefined;
}

export function isIn({ from, to }: Range): (posting: string) => boolean {
  return (posting) => posting >= from && posting < to;
}

function* those(all: Iterable<string>, keep: (each: string) => boolean): Generator<string> {
  for (const each of all) if (keep(each)) yield each;
}
