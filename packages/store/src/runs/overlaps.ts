import type { IndexView } from "../level/index-view.ts";
import { keyRange, type Range } from "../level/postings.ts";
import { Recent } from "../level/recent.ts";
import type { RunQuery } from "../store.ts";
import { type Hidden, isIn, type Lists, matchOf, type Share, shareOfLists } from "./share.ts";

/** The runs that several lists have in common. */
interface Overlap {
  lists: Lists;
  total: number;
  /** The last of them, descending, with none left out between. */
  newest: string[];
}

const OVERLAPS_KEPT = 16;
const NEWEST_KEPT = 256;
const NONE_HIDDEN: Hidden = new Map();

/** Counting an overlap takes a pass over its lists. So those of closed runs are kept, and follow each commit. */
export class Overlaps {
  private readonly known = new Recent<string, Overlap>(OVERLAPS_KEPT);

  shareOf(view: IndexView, query: RunQuery, rest: Range): Share {
    const key = JSON.stringify([query.by, query.having]);
    const known = this.known.get(key);
    const isWorthKeeping = known && known.newest.length >= Math.min(known.total, NEWEST_KEPT / 2);
    const { total, newest } = isWorthKeeping ? known : this.known.set(key, count(view, query));
    const postings = newest.filter(isIn(rest));
    const isWhole = newest.length === total;
    if (query.order === "descending" && (isWhole || postings.length > query.limit))
      return { total, postings };
    return isWhole ? { total, postings: postings.reverse() } : shareOfLists(view, query, rest, NONE_HIDDEN);
  }

  /** A record's postings before and after a commit. */
  follow(before: string[], after: string[]): void {
    for (const overlap of this.known.values()) {
      const [gone, come] = [matchOf(before, overlap.lists), matchOf(after, overlap.lists)];
      if (gone === come) continue;
      const floor = overlap.newest.length === overlap.total ? "" : overlap.newest.at(-1);
      const newest = overlap.newest.filter((posting) => posting !== gone);
      if (come !== undefined && floor !== undefined && come >= floor) newest.push(come);
      overlap.newest = newest.sort().reverse().slice(0, NEWEST_KEPT);
      overlap.total += Number(come !== undefined) - Number(gone !== undefined);
    }
  }
}

function count(view: IndexView, { by, having = [] }: RunQuery): Overlap {
  const lists: Lists = { by, having: [...having], order: "descending" };
  const { total, postings } = shareOfLists(view, lists, keyRange(by), NONE_HIDDEN);
  const newest: string[] = [];
  for (const posting of postings) if (newest.push(posting) >= Math.min(total, NEWEST_KEPT)) break;
  return { lists, total, newest };
}
