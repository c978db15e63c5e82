import { until } from "@warden/test-kit";
import { startPostgres, startRelay } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { databaseAt, openIn } from "../support/postgres.ts";
import { change, contentsOf } from "../support/runs.ts";

const UNAVAILABLE = { code: "store_unavailable" };
const END_OWNER = "select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory'";

async function behindRelay() {
  const postgres = await startPostgres();
  const relay = await startRelay({ port: postgres.port });
  return { postgres, relay, database: databaseAt(postgres.urlOf({ port: relay.port })) };
}

test("an owner that has lost the lock writes nothing, though it has not been told", async () => {
  const { postgres, relay, database } = await behindRelay();
  const old = await openIn(database);
  await old.saveRuns([change("a", 1)]);
  relay.freeze();
  await postgres.sql(END_OWNER);
  const next = await openIn(databaseAt(postgres.url));
  const late = expect(old.saveRuns([change("a", 9)])).rejects.toMatchObject(UNAVAILABLE);
  await next.saveRuns([change("a", 2)]);
  relay.cut();
  relay.mend();
  await late;

  await expect(database.open()).rejects.toMatchObject({ code: "store_owned" });
  expect((await contentsOf(next)).feed.map(({ transition }) => transition)).toEqual(["a@1", "a@2"]);
  await next.close();
  await expect(old.saveRuns([change("a", 9)])).rejects.toMatchObject(UNAVAILABLE);
});

test("a connection that outlives its ownership, as behind a pooler, is fenced off", async () => {
  const postgres = await startPostgres();
  const store = await openIn(databaseAt(postgres.url));
  await store.saveRuns([change("a", 1)]);
  const tables = () =>
    Promise.all(["records", "terms", "feed"].map((name) => postgres.sql(`table warden.${name}`)));
  const before = await tables();
  await postgres.sql("update warden.store set owner = 'a later owner'");
  await expect(store.saveRuns([change("a", 2), change("b", 1)])).rejects.toThrow(/another owner/);
  expect(await tables()).toEqual(before);
});

test("a write that was reported as failed is taken back, whether or not it had been committed", async () => {
  const { postgres, relay, database } = await behindRelay();
  let store = await openIn(database);
  await store.saveRuns([change("a", 1, { unique: ["name"] })]);
  await store.documents("settings").put(change("s", 1).entry);
  const before = await contentsOf(store);
  const lastWrite = async () => (await postgres.sql("select last_write from warden.store"))[0].last_write;
  const save = () => store.saveRuns([change("a", 2, { closed: true }), change("b", 1, { closed: true })]);

  for (const [write, arrives] of [
    [save, true],
    [save, false],
    [() => store.documents("settings").remove("s"), true],
  ]) {
    const earlier = await lastWrite();
    let isSent = false;
    relay.onRequest = (chunk, { far }) => {
      if (!chunk.includes("fence")) return true;
      relay.freeze();
      if (arrives) far.write(chunk);
      isSent = true;
    };
    const failed = expect(write()).rejects.toMatchObject(UNAVAILABLE);
    await until(
      "the write has gone its way",
      async () => isSent && (!arrives || (await lastWrite()) !== earlier),
    );
    relay.cut();
    await failed;
    relay.onRequest = () => true;
    relay.mend();
    // As a new process would: only the data directory remembers.
    store = await openIn(databaseAt(postgres.urlOf({ port: relay.port }), database.dataDir.root));
    expect(await contentsOf(store)).toEqual(before);
    await store.verify();
  }
  await expect(store.saveRuns([change("c", 1, { unique: ["name"] })])).rejects.toMatchObject({
    code: "conflict",
  });
});

test("silence ends the session, and its owner gets the lock back from its own dead connection", async () => {
  const { relay, database } = await behindRelay();
  const store = await openIn(database);
  await store.saveRuns([change("a", 1)]);
  relay.freeze();
  expect((await store.ended).message).toMatch(/no answer in 5s/);
  expect((await (await openIn(database)).getRun("a")).rev).toBe(1);
});

test("a newer or foreign schema is refused untouched", async () => {
  const { url, sql } = await startPostgres();
  const database = databaseAt(url);
  await (await database.open()).close();
  const look = () => sql("select xmin::text, * from warden.store");
  for (const [alteration, message] of [
    ["update warden.store set version = 99", /version 99, which is newer.*untouched/],
    ["alter table warden.store drop column version", /not a store.*untouched/],
  ]) {
    await sql(alteration);
    const before = await look();
    await expect(database.open()).rejects.toMatchObject({
      code: "store_format",
      message: expect.stringMatching(message),
    });
    expect(await look()).toEqual(before);
  }
});
