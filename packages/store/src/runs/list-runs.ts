import { shownAs, toEntry } from "../entries.ts";
import type { IndexView } from "../level/index-view.ts";
import { idOf, keyRange, type Range } from "../level/postings.ts";
import type { DocumentQuery, Page, RunQuery } from "../store.ts";
import { decodeCursor, encodeCursor } from "./cursor.ts";
import type { RunState } from "./run-state.ts";
import { type Hidden, type Share, shareOfLists, shareOfOneList } from "./share.ts";

export function listRuns<Run, Shown>(
  runs: RunState,
  query: RunQuery,
  show?: (run: Run) => Shown,
): Page<Shown> {
  const list = keyRange(query.by);
  const rest = rangeAfter(list, query);
  const names = { open: ["agents"], closed: ["closed"], all: ["agents", "closed"] }[query.scope];
  const found: { posting: string; view: IndexView }[] = [];
  let total = 0;
  for (const name of names) {
    const view = runs.engine.view(name);
    const hidden: Hidden = name === "agents" ? runs.superseded : new Map();
    let share: Share;
    if (!query.having?.length) share = shareOfOneList(view, query, rest, hidden);
    else if (name === "closed") share = runs.overlaps.shareOf(view, query, rest);
    else share = shareOfLists(view, query, rest, hidden);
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
    entries: page.map(({ posting, view }) => shownAs(toEntry<Run>(view.require(idOf(posting))), show)),
    total,
    nextCursor: last ? encodeCursor(query, last.posting.slice(list.from.length)) : null,
  };
}

export function listDocuments<Value>(view: IndexView, asked: DocumentQuery): Page<Value> {
  const query = { ...asked, scope: "all" } as const;
  const list = keyRange(query.by);
  const { total, postings } = shareOfOneList(view, query, rangeAfter(list, query), new Map());
  const found: string[] = [];
  for (const posting of postings) if (found.push(posting) > query.limit) break;
  const page = found.slice(0, query.limit);
  const last = found.length > page.length ? page.at(-1) : undefined;
  return {
    entries: page.map((posting) => toEntry<Value>(view.require(idOf(posting)))),
    total,
    nextCursor: last ? encodeCursor(query, last.slice(list.from.length)) : null,
  };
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
