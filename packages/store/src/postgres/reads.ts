import { StoreDamage } from "../damage.ts";
import { decodeCursor, encodeCursor } from "../runs/cursor.ts";
import type { Entry, FeedEntry, Page, RunQuery } from "../store.ts";
import { tableFinding } from "./errors.ts";
import {
  entryOf,
  type FeedRow,
  fromSortable,
  parseFeedEntry,
  type RecordRow,
  RUNS,
  termOf,
  toSortable,
} from "./rows.ts";
import type { Session } from "./session.ts";

const SCOPES = { open: "not closed", closed: "closed", all: "true" };

const IN_ONE_LIST = "(select * from warden.terms where collection = $1 and term = ($5::text[])[1]) as terms";
// Grouped and not joined: with stale statistics, the planner makes a join that takes minutes.
const IN_ALL_LISTS = `(
  select collection, id, closed, min(position) filter (where term = ($5::text[])[1]) as position
  from warden.terms where collection = $1 and term = any ($5)
  group by collection, id, closed having count(*) = cardinality($5)
) as terms`;

export async function getRecord<Value>(
  session: Session,
  collection: string,
  id: string,
): Promise<Entry<Value> | null> {
  const query = "select * from warden.records where collection = $1 and id = $2";
  const [row] = await session.query<RecordRow>(query, [collection, toSortable(id)]);
  return row ? entryOf(row) : null;
}

export async function listRecords<Value>(session: Session, collection: string): Promise<Entry<Value>[]> {
  const query = "select * from warden.records where collection = $1 order by id";
  return (await session.query<RecordRow>(query, [collection])).map(entryOf<Value>);
}

export async function findRunIds(session: Session, prefix: string, limit: number): Promise<string[]> {
  const query =
    "select id from warden.records where collection = $1 and id >= $2 and id < $3 order by id limit $4";
  const from = toSortable(prefix);
  const rows = await session.query<{ id: string }>(query, [RUNS, from, `${from}\x80`, limitOf(limit)]);
  return rows.map(({ id }) => fromSortable(id));
}

/** The page and its total come from one statement, and so from one instant. */
export async function listPage<Value>(
  session: Session,
  collection: string,
  query: RunQuery,
): Promise<Page<Value>> {
  const [order, past] = query.order === "ascending" ? ["asc", ">"] : ["desc", "<"];
  const after = decodeCursor(query)?.split("\0", 2) ?? [];
  const terms = [...new Set([query.by, ...(query.having ?? [])])].map((index) => termOf("key", index));
  const matches = `from ${terms.length > 1 ? IN_ALL_LISTS : IN_ONE_LIST} where ${SCOPES[query.scope]}`;
  const [found] = await session.query<{ total: string; rows: (RecordRow & { position: string })[] | null }>(
    `select (select count(*) ${matches}) as total, json_agg(page order by position ${order}, id ${order}) as rows
     from (
       select *, (select entry from warden.records where (collection, id) = (listed.collection, listed.id))
       from (
         select collection, id, position ${matches} and ($2::text is null or (position, id) ${past} ($2, $3))
         order by position ${order}, id ${order} limit $4
       ) as listed
     ) as page`,
    [collection, after[0], after[1], limitOf(query.limit + 1), terms],
  );
  const rows = found?.rows ?? [];
  const page = rows.slice(0, query.limit);
  const last = rows.length > page.length ? page.at(-1) : undefined;
  return {
    entries: page.map(entryOf<Value>),
    total: Number(found?.total),
    nextCursor: last ? encodeCursor(query, `${last.position}\0${last.id}`) : null,
  };
}

export async function readFeed<Transition>(
  session: Session,
  after: number,
  limit: number,
): Promise<FeedEntry<Transition>[]> {
  const from = Math.min(Math.max(0, Math.floor(after)), Number.MAX_SAFE_INTEGER);
  const [found] = await session.query<{ feed_last: string; is_whole: boolean; rows: FeedRow[] | null }>(
    `select feed_last, feed_count = feed_last as is_whole,
       (select json_agg(page order by seq) from (
          select * from warden.feed where seq > $1 order by seq limit $2
        ) as page) as rows
     from warden.store`,
    [from, limitOf(limit)],
  );
  const entries = (found?.rows ?? []).flatMap((row) => parseFeedEntry<Transition>(row) ?? []);
  const expected = Math.max(0, Math.min(limit, Number(found?.feed_last) - from));
  const hasGap = entries.length !== expected || (entries.at(-1)?.seq ?? from) !== from + expected;
  // After a salvage the feed has gaps that are known.
  if (found?.is_whole ? !hasGap : entries.length === (found?.rows?.length ?? 0)) return entries;
  throw new StoreDamage([
    tableFinding("sequence_gap", "feed", `a transition after ${from} is missing or altered`),
  ]);
}

function limitOf(limit: number): number | null {
  return Number.isFinite(limit) ? limit : null;
}
