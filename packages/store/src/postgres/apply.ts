import type { FeedEntry } from "../store.ts";
import { feedRow, recordRow, type Stored, termRows, toSortable } from "./rows.ts";
import type { Session } from "./session.ts";

/** One atomic change to the tables. */
export interface Delta {
  put: Stored[];
  remove: Pick<Stored, "collection" | "id">[];
  /** The feed ends here, and then goes on with `append`. */
  feedAfter: number;
  append: FeedEntry<unknown>[];
}

/** Who writes, this write's own name, and that of the write before it. */
export interface Stamp {
  owner: string;
  write: string;
  after: string | null;
}

// One statement, so one round trip. Every part hangs on `fence`, which has a row only for the latest owner, and
// only while the store is as that owner left it.
const APPLY = `
  with fence as (select from warden.store where owner = $1 and last_write is not distinct from $9 for update),
  put as (select row.* from fence, json_populate_recordset(null::warden.records, $3) as row),
  gone as (select collection, id from fence, json_populate_recordset(null::warden.records, $4)),
  removed as (
    delete from warden.records where (collection, id) in (table gone) returning 1
  ),
  written as (
    insert into warden.records table put on conflict (collection, id) do update set entry = excluded.entry
  ),
  old_terms as (
    delete from warden.terms where ctid = any (array(
      select unnest(array(select ctid from warden.terms where (collection, id) = (key.collection, key.id)))
      from (select collection, id from put union all table gone) as key
    ))
  ),
  new_terms as (
    insert into warden.terms select row.* from fence, json_populate_recordset(null::warden.terms, $5) as row
  ),
  cut as (delete from warden.feed using fence where seq > $6 returning 1),
  appended as (
    insert into warden.feed select row.* from fence, json_populate_recordset(null::warden.feed, $7) as row
    returning 1
  )
  update warden.store set
    last_write = $2,
    record_count = record_count - (select count(*) from removed) + (
      select count(*) from put
      where (select 1 from warden.records where (collection, id) = (put.collection, put.id)) is null
    ),
    feed_count = feed_count - (select count(*) from cut) + (select count(*) from appended),
    feed_last = $8
  from fence returning 1`;

/** False if the store has had another owner since, or been restored, in which case nothing changed. */
export async function applyDelta(
  session: Session,
  delta: Delta,
  { owner, write, after }: Stamp,
): Promise<boolean> {
  const { put, remove, feedAfter, append } = delta;
  const rows = await session.query(APPLY, [
    owner,
    write,
    JSON.stringify(put.map(recordRow)),
    JSON.stringify(remove.map(({ collection, id }) => ({ collection, id: toSortable(id) }))),
    JSON.stringify(put.flatMap(termRows)),
    feedAfter,
    JSON.stringify(append.map(feedRow)),
    append.at(-1)?.seq ?? feedAfter,
    after,
  ]);
  return rows.length === 1;
}
