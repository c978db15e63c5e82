import { startPostgres } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { repairPostgres } from "../../src/postgres/index.ts";
import { databaseAt, openIn } from "../support/postgres.ts";
import { change, contentsOf } from "../support/runs.ts";

test.each([
  ["delete from warden.terms where id = 'b'", "index_damaged", [], 3],
  [
    "update warden.records set entry = replace(entry, 'true', 'false') where id = 'b'",
    "bad_checksum",
    ["b"],
    3,
  ],
  ["delete from warden.records where id = 'b'", "lines_lost", ["b"], 3],
  ["delete from warden.feed where seq = 2", "sequence_gap", [], 2],
])("`%s` is found, and repair loses only that", async (damage, code, lost, transitions) => {
  const { url, sql } = await startPostgres();
  const database = databaseAt(url);
  const store = await openIn(database);
  await store.saveRuns(["a", "b", "c"].map((id) => change(id, 1, { closed: true })));
  await sql(damage);
  const needsSalvage = code !== "index_damaged";
  await expect(needsSalvage ? contentsOf(store) : store.verify()).rejects.toMatchObject({
    code: "store_degraded",
  });
  await expect(store.saveRuns([change("d", 1)])).rejects.toMatchObject({ code: "store_degraded" });
  await store.close();

  const repair = (options) => repairPostgres(database, { backUp: async () => {}, ...options });
  expect(await repair({ dryRun: true, salvage: true })).toMatchObject({ remaining: [{ code }] });
  if (needsSalvage) expect(await repair({})).toMatchObject({ remaining: [{ code }] });
  expect(await repair({ salvage: needsSalvage })).toMatchObject({ found: [{ code }], remaining: [], lost });

  const { closed, feed } = await contentsOf(await openIn(database));
  expect(closed.map(({ id }) => id)).toEqual(["a", "b", "c"].filter((id) => !lost.includes(id)));
  expect(feed).toHaveLength(transitions);
});
