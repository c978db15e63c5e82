import fs from "node:fs";
import type { DataDir } from "@warden/base/data-dir";
import { type Finding, isRunId } from "@warden/protocol";
import { assertNotEmbedded } from "../binding.ts";
import type { Database } from "./database.ts";
import { fromSortable, RUNS } from "./rows.ts";
import type { Session } from "./session.ts";
import { findDamage, findingsOf, surveyTables, UNRECORDED } from "./verify.ts";
import { findLostWrites } from "./write-count.ts";
import { Writer } from "./writer.ts";

export interface PostgresRepair {
  dryRun: boolean;
  /** Whether rows that are altered or missing may be given up. */
  salvage: boolean;
  /** Called before anything changes, with the rows that are about to go. */
  backUp(rows: object): Promise<void>;
}

export interface PostgresRepairResult {
  found: Finding[];
  remaining: Finding[];
  lost: string[];
}

/** Rebuilds the index from the records. A record has no second copy here, so none is ever recovered. */
export function repairPostgres(database: Database, options: PostgresRepair): Promise<PostgresRepairResult> {
  const { dataDir } = database;
  assertNotEmbedded(dataDir);
  return database.whileOwned(async (session) => {
    if ((await database.ownSchema(session)).id === null) return { found: [], remaining: [], lost: [] };
    const survey = await surveyTables(session);
    const behind = await findLostWrites(session, dataDir);
    const found = [...behind, ...findingsOf(survey)];
    const isBlocked = !options.salvage && found.some(({ severity }) => severity === "data-corruption");
    if (options.dryRun || isBlocked || found.length === 0) return { found, remaining: found, lost: [] };

    await options.backUp({ records: survey.altered, feed: survey.alteredFeed });
    await mend(await Writer.claim(session, dataDir));
    const lost = [
      ...survey.altered.map(({ id }) => fromSortable(id)),
      ...(survey.missing.records > 0 ? survey.vanished : []),
      ...(behind.length > 0 ? await unrecordedRuns(session, dataDir) : []),
    ];
    return { found, remaining: await findDamage(session, dataDir), lost: [...new Set(lost)] };
  });
}

/** The runs that have a folder and no record. */
async function unrecordedRuns(session: Session, { runs }: DataDir): Promise<string[]> {
  const folders = fs.existsSync(runs) ? fs.readdirSync(runs).filter(isRunId) : [];
  const rows = await session.query<{ id: string }>("select id from warden.records where collection = $1", [
    RUNS,
  ]);
  const recorded = new Set(rows.map(({ id }) => fromSortable(id)));
  return folders.filter((id) => !recorded.has(id));
}

// Surveyed again, since claiming the store may have taken a refused write back.
async function mend(writer: Writer): Promise<void> {
  const { session } = writer;
  const { altered, alteredFeed, misindexed } = await surveyTables(session);
  await session.query("begin");
  for (const { collection, id } of altered) {
    await session.query("delete from warden.records where collection = $1 and id = $2", [collection, id]);
  }
  await session.query("delete from warden.feed where seq = any ($1)", [alteredFeed.map(({ seq }) => seq)]);
  for (let start = 0; start < misindexed.length; start += 200) {
    const put = misindexed.slice(start, start + 200);
    await writer.apply({ put, remove: [], feedAfter: writer.feedLast, append: [] });
  }
  await session.query(`
    delete from warden.terms where (collection, id) in (${UNRECORDED});
    update warden.store
    set record_count = (select count(*) from warden.records), feed_count = (select count(*) from warden.feed);
    commit`);
  writer.mark();
}
