import fs from "node:fs";
import { Fleet, read, startFleet, until } from "@warden/test-kit";
import { startPostgres } from "@warden/test-kit/backends";
import { expect, test } from "vitest";

const COPY = ["store", "copy-to-postgres"];
const START = ["daemon", "start"];

test("a data directory moves to Postgres by the copy, and never starts on the wrong store", async () => {
  const [postgres, fleet] = await Promise.all([startPostgres(), startFleet()]);
  const refusal = async (args, url, code = 2) =>
    (await fleet.expect(code, args, { env: { WARDEN_STORE_URL: url } })).stderr;
  const done = await fleet.closed(await fleet.sh("echo kept"));
  const open = await fleet.sh("until [ -e go ]; do sleep 0.05; done");
  await fleet.running(open);
  expect(await refusal(COPY, postgres.url, 6)).toContain("owned by another warden process");
  await fleet.stop();
  expect(await refusal(START, postgres.url)).toContain("warden store copy-to-postgres");

  fleet.configure({ store_url: postgres.url });
  expect((await fleet.ok(COPY)).stdout).toMatch(
    /^copied 2 runs, \d+ transitions and 1 other record to Postgres/,
  );
  expect(await refusal(START, await postgres.createDatabase("empty"))).toContain("holds no store");
  expect(await postgres.sql("select from pg_namespace where nspname = 'warden'", [], "empty")).toEqual([]);
  const wrong = await refusal(START, postgres.url.replace(postgres.password, "mistyped"));
  expect(wrong).toContain("password authentication failed");
  expect(wrong).not.toContain("mistyped");
  fleet.configure({});
  for (const args of [START, ["repair", "agents"]])
    expect(await refusal(args, "")).toContain("no store URL is set");

  fs.rmSync(fleet.inData("agents-db"), { recursive: true });
  await fleet.start({ WARDEN_STORE_URL: postgres.url });
  expect([await fleet.show(done.id), await fleet.logs(done.id)]).toEqual([done, "kept\n"]);
  fleet.touch("go");
  expect(await fleet.closed(open)).toMatchObject({ state: "succeeded", attempt: 1 });
});

test("damage in Postgres degrades the daemon, and doctor and repair deal with it", async () => {
  const postgres = await startPostgres();
  const fleet = await startFleet({ config: { store_url: postgres.url } });
  const [lost, kept] = [await fleet.sh("true"), await fleet.sh("true")];
  await Promise.all([fleet.closed(lost), fleet.closed(kept)]);
  await postgres.sql(
    "update warden.records set entry = replace(entry, 'succeeded', 'failed') where id = $1",
    [lost],
  );
  const { findings } = await fleet.json(["doctor"], 1);
  expect(findings).toMatchObject([{ severity: "data-corruption", file: "warden.records", ids: [lost] }]);
  expect((await fleet.expect(5, ["ls"])).stderr).toContain("restore the database from its backup");
  await fleet.stop();

  expect((await fleet.expect(1, ["doctor"])).stdout).toContain("DEGRADED");
  await fleet.expect(5, ["doctor", "--reconcile-membership"]);
  expect(await fleet.json(["repair", "agents"], 5)).toMatchObject({ blocked: 1, backup_dir: null });
  const report = await fleet.json(["repair", "agents", "--salvage"]);
  expect(report).toMatchObject({ healthy: true, lost: [lost] });
  expect(read(`${report.backup_dir}/removed-rows.json`)).toContain(lost);
  await fleet.ok(["doctor", "--reconcile-membership"]);
  await fleet.start();
  expect((await fleet.get("/api/v1/runs?state=closed")).runs.map(({ id }) => id)).toEqual([kept]);
  expect(fs.existsSync(fleet.inData("agents-db"))).toBe(false);
});

test.each(["stopped", "reconnecting", "connected"])(
  "a database that goes back in time is noticed, with the daemon %s",
  async (daemon) => {
    const postgres = await startPostgres();
    const fleet = await startFleet({ config: { store_url: postgres.url } });
    const kept = await fleet.closed(await fleet.sh("true"));
    const forEachTable = (statement) =>
      postgres.sql(["store", "records", "terms", "feed"].map(statement).join(";"));
    const backUp = (table) => `create table saved_${table} as table warden.${table}`;
    await forEachTable(backUp);
    const lost = await fleet.closed(await fleet.sh("true"));

    if (daemon === "stopped") await fleet.stop();
    await forEachTable(
      (table) => `delete from warden.${table}; insert into warden.${table} table saved_${table}`,
    );
    if (daemon === "stopped") await fleet.start();
    if (daemon === "connected") await fleet.expect(1, ["queue", "pause"]);
    if (daemon === "reconnecting")
      await postgres.sql(
        "select pg_terminate_backend(pid) from pg_stat_activity where application_name like 'warden %'",
      );
    await until("the daemon is degraded", async () => (await fleet.spawn(["ls"]).done).code === 5);
    expect((await fleet.expect(5, ["ls"])).stderr).toMatch(/gone back in time.*restore a newer backup/s);
    await fleet.stop();

    expect((await fleet.json(["doctor"], 1)).findings).toMatchObject([{ code: "collection_behind" }]);
    expect(await fleet.json(["repair", "agents"], 5)).toMatchObject({ blocked: 1 });
    expect(await fleet.json(["repair", "agents", "--salvage"])).toMatchObject({
      healthy: true,
      lost: [lost.id],
    });
    await fleet.start();
    const later = await fleet.closed(await fleet.sh("true"));
    expect((await fleet.get("/api/v1/runs?state=closed")).runs.map(({ id }) => id)).toEqual([
      later.id,
      kept.id,
    ]);
  },
);

test("a first start needs its database, and a URL that is malformed is not repeated", async () => {
  const postgres = await startPostgres();
  await postgres.stop();
  const fleet = new Fleet();
  const start = (code, url) => fleet.expect(code, START, { env: { WARDEN_STORE_URL: url } });
  expect((await start(1, postgres.url)).stderr).toContain("is unavailable");
  const { stderr } = await start(2, `postgres://127.0.0.1:${postgres.port}/hunter2@127.0.0.1/warden`);
  expect(stderr).toContain("percent-encoded");
  expect(stderr).not.toContain("hunter2");
});
