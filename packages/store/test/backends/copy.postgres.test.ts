import fs from "node:fs";
import { scratchDir } from "@warden/test-kit";
import { startPostgres, startRelay } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { DOCUMENT_COLLECTIONS } from "../../src/open-store.ts";
import { copyToPostgres } from "../../src/postgres/index.ts";
import { databaseAt, openIn } from "../support/postgres.ts";
import { change, contentsOf, openAt } from "../support/runs.ts";

const quietly = () => {};

async function everythingIn(store) {
  const documents = await Promise.all(DOCUMENT_COLLECTIONS.map((name) => store.documents(name).list()));
  return { ...(await contentsOf(store)), documents };
}

async function filledStore() {
  const root = scratchDir();
  const store = await openAt(root);
  const ids = Array.from({ length: 600 }, (_, index) => `r${index}`);
  await store.saveRuns(ids.map((id) => change(id, 1, { unique: [id], text: "\0é" })));
  await store.saveRuns(ids.slice(100).map((id) => change(id, 2, { closed: true })));
  for (const name of DOCUMENT_COLLECTIONS) await store.documents(name).put(change(name, 3).entry);
  const contents = await everythingIn(store);
  await store.close();
  return { root, contents };
}

test("a copy that is interrupted leaves nothing, and the next one has everything", async () => {
  const [postgres, { root, contents }] = await Promise.all([startPostgres(), filledStore()]);
  const relay = await startRelay({ port: postgres.port });
  const cutMidway = (text) => text === "copied 400 records" && relay.cut();
  const failing = databaseAt(postgres.urlOf({ port: relay.port }), root);
  await expect(copyToPostgres(failing, cutMidway)).rejects.toMatchObject({ code: "store_unavailable" });
  expect(await postgres.sql("select from pg_namespace where nspname = 'warden'")).toEqual([]);

  const database = databaseAt(postgres.url, root);
  const copied = { runs: 600, transitions: 1100, documents: { settings: 1 } };
  expect(await copyToPostgres(database, quietly)).toMatchObject({ ...copied, already_copied: false });
  // As after a crash just past the commit.
  fs.rmSync(database.dataDir.storeBinding);
  expect(await copyToPostgres(database, quietly)).toMatchObject({ ...copied, already_copied: true });

  const store = await openIn(database);
  expect(await everythingIn(store)).toEqual(contents);
  await store.saveRuns([change("new", 1)]);
  expect(await store.readFeed(1100, 5)).toEqual([{ seq: 1101, transition: "new@1" }]);
  await store.close();
  await expect(copyToPostgres(database, quietly)).rejects.toThrow(/holds records already/);
  const elsewhere = databaseAt(await postgres.createDatabase("other"), root);
  await expect(copyToPostgres(elsewhere, quietly)).rejects.toThrow(/may be out of date/);
});

test("a copy that does not read back is not kept", async () => {
  const [{ url, sql }, { root }] = await Promise.all([startPostgres(), filledStore()]);
  await (await databaseAt(url).open()).close();
  await sql(`create function drop_one() returns trigger language plpgsql
               as 'begin return case when new.id <> ''r7'' then new end; end';
             create trigger lossy before insert on warden.records for each row execute function drop_one()`);
  const database = databaseAt(url, root);
  await expect(copyToPostgres(database, quietly)).rejects.toThrow(/did not read back/);
  expect([await sql("table warden.records"), fs.existsSync(database.dataDir.storeBinding)]).toEqual([
    [],
    false,
  ]);
});
