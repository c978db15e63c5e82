import type { FeedRow, RecordRow, TermRow } from "./rows.ts";
import type { Session } from "./session.ts";

const PAGE_SIZE = 200;

const RECORDS = `
  select *, (select json_agg(terms) from warden.terms where (collection, id) = (records.collection, records.id)) as terms
  from warden.records where (collection, id) > ($1, $2) order by collection, id limit ${PAGE_SIZE}`;
const FEED = `select * from warden.feed where seq > $1 order by seq limit ${PAGE_SIZE * 5}`;

/** Every record with its index entries, a page at a time, so that other calls come in between. */
export function scanRecords(session: Session): AsyncGenerator<RecordRow & { terms: TermRow[] | null }> {
  return scan(session, RECORDS, (last) => [last?.collection ?? "", last?.id ?? ""]);
}

export function scanFeed(session: Session): AsyncGenerator<FeedRow> {
  return scan(session, FEED, (last) => [last?.seq ?? 0]);
}

async function* scan<Row>(
  session: Session,
  query: string,
  after: (last: Row | undefined) => unknown[],
): AsyncGenerator<Row> {
  let rows: Row[] = [];
  do {
    rows = await session.query<Row>(query, after(rows.at(-1)));
    yield* rows;
  } while (rows.length > 0);
}
