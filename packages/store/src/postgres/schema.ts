import { WardenError } from "@warden/base";
import type { Session } from "./session.ts";

/** The schema's version is how many of these have been applied. Add to the end, and change none. */
const MIGRATIONS = [
  `create table warden.store (
     version integer not null,
     id uuid not null default gen_random_uuid(),
     owner text,
     last_write text,
     record_count bigint not null default 0,
     feed_count bigint not null default 0,
     feed_last bigint not null default 0
   );
   create unique index store_has_one_row on warden.store ((true));
   insert into warden.store (version) values (0);

   create table warden.records (
     collection text collate "C",
     id text collate "C",
     entry text not null,
     primary key (collection, id)
   );
   create table warden.terms (
     collection text collate "C" not null,
     id text collate "C" not null,
     term text collate "C" not null,
     position text collate "C" not null,
     closed boolean not null
   );
   create index terms_by_record on warden.terms (collection, id, term);
   create index terms_in_order on warden.terms (collection, term, position, id);
   create index open_terms_in_order on warden.terms (collection, term, position, id) where not closed;
   create table warden.feed (seq bigint primary key, entry text not null);`,
];

const SURVEY = `
  select current_setting('server_encoding') as encoding, to_regnamespace('warden') is not null as has_schema,
    array(select relname::text from pg_class where relnamespace = to_regnamespace('warden')) as relations,
    (select count(*) = 2 from pg_attribute where attrelid = to_regclass('warden.store')
      and attname in ('version', 'id')) as is_ours`;

/** `id` is null, and `version` 0, where the database has no store yet. */
export interface Schema {
  id: string | null;
  version: number;
  exists: boolean;
}

/** Only reads. Throws `store_format` for a database that this version must leave alone. */
export async function inspectSchema(session: Session): Promise<Schema> {
  type Survey = { encoding: string; has_schema: boolean; relations: string[]; is_ours: boolean };
  const [survey] = await session.query<Survey>(SURVEY);
  const refusal = (what: string, nextStep: string): WardenError =>
    new WardenError(
      "store_format",
      `Postgres at ${session.address.place} ${what}; it was left untouched`,
      nextStep,
    );
  if (survey?.encoding !== "UTF8") {
    throw refusal(`has the encoding ${survey?.encoding}`, "use a database whose encoding is UTF8");
  }
  if (survey.relations.length === 0) return { id: null, version: 0, exists: survey.has_schema };

  type Row = { id: string; version: number };
  const [row] = survey.is_ours ? await session.query<Row>("select id, version from warden.store") : [];
  if (!row) {
    throw refusal(
      'has a schema "warden" that is not a store',
      "restore it from its backup, or use another database",
    );
  }
  if (row.version <= MIGRATIONS.length) return { ...row, exists: true };
  throw refusal(
    `has schema version ${row.version}, which is newer than this warden's version ${MIGRATIONS.length}`,
    "upgrade warden, or use another database",
  );
}

/** The caller holds the lock, and has begun a transaction. Gives the store's id. */
export async function migrate(session: Session, { version, exists }: Schema): Promise<string> {
  if (!exists) await session.query("create schema warden");
  for (const migration of MIGRATIONS.slice(version)) await session.query(migration);
  const update = "update warden.store set version = $1 returning id";
  const [row] = await session.query<{ id: string }>(update, [MIGRATIONS.length]);
  return String(row?.id);
}
