import { countOf, WardenError } from "@warden/base";
import type { StoreCopy } from "@warden/protocol";
import { bind, readBinding } from "../binding.ts";
import { type Contents, withContents } from "./contents.ts";
import type { Database } from "./database.ts";
import { feedRow, recordRow } from "./rows.ts";
import { scanFeed, scanRecords } from "./scan.ts";
import { inspectSchema, migrate } from "./schema.ts";
import type { Session } from "./session.ts";
import { findingsOf, surveyTables } from "./verify.ts";
import { Writer } from "./writer.ts";

const BATCH_SIZE = 200;
const HAS_ROWS = "select where exists (table warden.records) or exists (table warden.feed)";

/**
 * Copies a verified embedded store in one transaction, which is committed only once the copy has been read back
 * and compared. So an interruption leaves the database empty, or with a copy that the next try recognises.
 */
export function copyToPostgres(database: Database, onProgress: (text: string) => void): Promise<StoreCopy> {
  const { dataDir, place } = database;
  return database.whileOwned((session) =>
    withContents(dataDir, async (contents) => {
      const schema = await inspectSchema(session);
      const binding = readBinding(dataDir);
      if (binding && binding.id !== schema.id) {
        throw new WardenError(
          "conflict",
          `the records of ${dataDir.root} are in Postgres at ${binding.place} now, so its embedded store may be out of date`,
          `move that database with pg_dump; to copy the embedded store all the same, delete ${dataDir.storeBinding}`,
        );
      }
      await session.query("begin");
      const id = await migrate(session, schema);
      const wasEmpty = (await session.query(HAS_ROWS)).length === 0;
      if (wasEmpty) await write(await Writer.claim(session, dataDir), contents, onProgress);
      onProgress("comparing the copy");
      if (!(await holdsExactly(session, contents))) throw wasEmpty ? badCopy(place) : notEmpty(place);
      await session.query("commit");
      await bind(dataDir, { id, place });
      return { target: place, already_copied: !wasEmpty, ...contents.counts };
    }),
  );
}

async function write(writer: Writer, contents: Contents, onProgress: (text: string) => void): Promise<void> {
  let done = 0;
  for (const put of inBatches(contents.records())) {
    await writer.apply({ put, remove: [], feedAfter: 0, append: [] });
    done += put.length;
    onProgress(`copied ${countOf(done, "record")}`);
  }
  for (const append of inBatches(contents.feed())) {
    await writer.apply({ put: [], remove: [], feedAfter: writer.feedLast, append });
    onProgress(`copied ${countOf(writer.feedLast, "transition")}`);
  }
  // Without statistics, the planner takes these tables for empty.
  await writer.session.query("analyze warden.records, warden.terms, warden.feed");
}

async function holdsExactly(session: Session, contents: Contents): Promise<boolean> {
  return (
    (await areSame(
      scanRecords(session),
      contents.records(),
      (row, stored) => row.entry === recordRow(stored).entry,
    )) &&
    (await areSame(scanFeed(session), contents.feed(), (row, entry) => row.entry === feedRow(entry).entry)) &&
    findingsOf(await surveyTables(session)).length === 0
  );
}

async function areSame<Row, Item>(
  rows: AsyncIterable<Row>,
  items: Iterator<Item>,
  matches: (row: Row, item: Item) => boolean,
): Promise<boolean> {
  for await (const row of rows) {
    const item = items.next();
    if (item.done || !matches(row, item.value)) return false;
  }
  return items.next().done === true;
}

function* inBatches<Item>(items: Iterable<Item>): Generator<Item[]> {
  const batch: Item[] = [];
  for (const item of items) if (batch.push(item) === BATCH_SIZE) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

function notEmpty(place: string): WardenError {
  return new WardenError(
    "conflict",
    `Postgres at ${place} holds records already, and they are not those of the embedded store; nothing was changed`,
    "name an empty database in the store URL",
  );
}

function badCopy(place: string): WardenError {
  return new WardenError(
    "store_unavailable",
    `the copy in Postgres at ${place} did not read back as it was written, so it was not kept`,
    "see that nothing else, such as a trigger, changes the schema `warden`, then try again",
  );
}
