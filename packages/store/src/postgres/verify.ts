import { countOf } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Finding } from "@warden/protocol";
import { tableFinding } from "./errors.ts";
import {
  type FeedRow,
  fromSortable,
  parseFeedEntry,
  parseRecord,
  type RecordRow,
  type Stored,
  type TermRow,
  termRows,
} from "./rows.ts";
import { scanFeed, scanRecords } from "./scan.ts";
import type { Session } from "./session.ts";
import { findLostWrites } from "./write-count.ts";

/** All that is wrong with the tables. */
export interface Survey {
  altered: RecordRow[];
  alteredFeed: FeedRow[];
  /** Whole records whose index entries are wrong. */
  misindexed: Stored[];
  /** The ids that the index lists, and that have no record. */
  vanished: string[];
  /** How many rows fewer there are than were written. */
  missing: { records: number; feed: number };
}

export const UNRECORDED =
  "select collection, id from warden.terms except select collection, id from warden.records";
const COUNTS = `
  select (record_count - (select count(*) from warden.records))::int as records,
    (feed_count - (select count(*) from warden.feed))::int as feed,
    array(select id from (${UNRECORDED}) as keys) as vanished
  from warden.store`;

/** All that is wrong with a data directory's store. */
export async function findDamage(
  session: Session,
  dataDir: DataDir,
  signal?: AbortSignal,
): Promise<Finding[]> {
  return [...(await findLostWrites(session, dataDir)), ...findingsOf(await surveyTables(session, signal))];
}

/** Each statement checks itself, so writes that come between them do no harm. */
export async function surveyTables(session: Session, signal?: AbortSignal): Promise<Survey> {
  const [counts] = await session.query<Survey["missing"] & { vanished: string[] }>(COUNTS);
  const { vanished = [], records = 0, feed = 0 } = counts ?? {};
  const survey: Survey = {
    altered: [],
    alteredFeed: [],
    misindexed: [],
    vanished: vanished.map(fromSortable),
    missing: { records, feed },
  };
  for await (const { terms, ...row } of scanRecords(session)) {
    signal?.throwIfAborted();
    const stored = parseRecord(row);
    if (!stored) survey.altered.push(row);
    else if (textOf(terms ?? []) !== textOf(termRows(stored))) survey.misindexed.push(stored);
  }
  for await (const row of scanFeed(session)) {
    signal?.throwIfAborted();
    if (!parseFeedEntry(row)) survey.alteredFeed.push(row);
  }
  return survey;
}

/** The worst come first. */
export function findingsOf({ altered, alteredFeed, misindexed, vanished, missing }: Survey): Finding[] {
  const mismatch = (rows: unknown[]): string =>
    `the checksum of ${countOf(rows.length, "row")} does not match`;
  const miscount = (fewer: number): string =>
    `it has ${countOf(Math.abs(fewer), "row")} ${fewer < 0 ? "more" : "fewer"} than warden wrote`;
  const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
  const isShort = missing.records !== 0;
  return [
    altered.length > 0 &&
      tableFinding("bad_checksum", "records", mismatch(altered), idsOf(altered).map(fromSortable)),
    isShort && tableFinding("lines_lost", "records", miscount(missing.records), vanished),
    alteredFeed.length > 0 && tableFinding("bad_checksum", "feed", mismatch(alteredFeed)),
    missing.feed !== 0 && tableFinding("sequence_gap", "feed", miscount(missing.feed)),
    (misindexed.length > 0 || (vanished.length > 0 && !isShort)) &&
      tableFinding("index_damaged", "terms", "it does not match the records", idsOf(misindexed)),
  ].filter((found) => found !== false);
}

function textOf(terms: TermRow[]): string {
  return JSON.stringify(
    terms.map(({ term, position, closed }) => [term, position, closed].join("\0")).sort(),
  );
}
