import { toEntry } from "../entries.ts";
import type { Line } from "../format/line.ts";
import type { IndexView } from "../level/index-view.ts";
import { idOf, keyRange, placeOf, type Range } from "../level/postings.ts";
import type { Page, RunQuery } from "../store.ts";
import { decodeCursor, encodeCursor } from "./cursor.ts";
import type { RunState } from "./run-state.ts";

/** One collection's share of a listing. */
interface Share {
  total: number;
  /** In order, from after the cursor. */
  postings: Iterable<string>;
}

/** Reading a record costs about as much as passing this many postings. */
const POSTINGS_PER_RECORD = 40;

export function listRuns<Run>(runs: RunState, query: RunQuery): Page<Run> {
  const list = keyRange(query.by);
  const rest = rangeAfter(list, query);
  const names = { open: ["agents"], closed: ["closed"], all: ["agents", "closed"] }[query.scope];
  const found: { posting: string; view: IndexView }[] = [];
  let total = 0;
  for (const name of names) {
    const view = runs.engine.view(name);
    const hidden = name === "agents" ? runs.superseded : new Map<string, Line>();
    const share = query.having?.length
      ? filtered(view, query, rest, hidden)
      : whole(view, query, rest, hidden);
    total += share.total;
    let taken = 0;
    for (const posting of share.postings) {
      if (hidden.has(idOf(posting))) continue;
      found.push({ posting, view });
      if (++taken > query.limit) break;
    }
  }
  found.sort((a, b) => compare(query, a.posting, b.posting));
  const page = found.slice(0, query.limit);
  const last = found.length > page.length ? page.at(-1) : undefined;
  return {
    entries: page.map(({ posting, view }) => toEntry<Run>(view.require(idOf(posting)))),
    total,
    nextCursor: last ? encodeCursor(query, last.posting.slice(list.from.length)) : null,
  };
}

function whole(view: IndexView, query: RunQuery, rest: Range, hidden: Map<string, Line>): Share {
  const listedButHidden = [...hidden.values()].filter((line) => isListed(line, query.by)).length;
  const total = view.postings.count(keyRange(query.by)) - listedButHidden;
  return { total, postings: view.postings[query.order](rest) };
}

/** Starts from the shortest list, and then checks its records or passes over the other lists, whichever is less. */
function filtered(view: IndexView, query: RunQuery, rest: Range, hidden: Map<string, Line>): Share {
  const lists = [query.by, ...(query.having ?? [])]
    .map((term) => ({ term, size: view.postings.count(keyRange(term)) }))
    .sort((a, b) => a.size - b.size);
  let ids = new Set([...view.ids(keyRange(lists[0]?.term ?? query.by))].filter((id) => !hidden.has(id)));

  if (ids.size * POSTINGS_PER_RECORD < (lists.at(-1)?.size ?? 0)) {
    const prefix = keyRange(query.by).from;
    const postings = [...ids]
      .map((id) => view.require(id))
      .filter((line) => lists.every(({ term }) => isListed(line, term)))
      .map((line) => prefix + placeOf(line.keys?.[query.by] ?? "", line.id))
      .sort((a, b) => compare(query, a, b));
    return { total: postings.length, postings: postings.filter((at) => at >= rest.from && at < rest.to) };
  }
  for (const { term } of lists.slice(1)) ids = new Set(those(view.ids(keyRange(term)), (id) => ids.has(id)));
  return { total: ids.size, postings: those(view.postings[query.order](rest), (at) => ids.has(idOf(at))) };
}

function rangeAfter(list: Range, query: RunQuery): Range {
  const place = decodeCursor(query);
  if (place === null) return list;
  const posting = list.from + place;
  return query.order === "ascending" ? { ...list, from: `${posting}\0` } : { ...list, to: posting };
}

function compare({ order }: RunQuery, a: string, b: string): number {
  return a < b === (order === "ascending") ? -1 : 1;
}

function isListed(line: Line, term: string): boolean {
  return Object.hasOwn(line.keys ?? {}, term);
}

function* those(all: Iterable<string>, keep: (each: string) => boolean): Generator<string> {
  for (const each of all) if (keep(each)) yield each;
}
