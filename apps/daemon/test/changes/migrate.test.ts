import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "@warden/store";
import { Fleet, lines, read, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { migrateChanges } from "../../src/changes/migrate.ts";

// These are the records that format 1 wrote for some runs, and the repository that they left. Never write them again.
const fixture = (name) => read(new URL(`format-1/${name}`, import.meta.url));

async function released(copies = 0) {
  const fleet = new Fleet();
  const repo = fleet.file("repo");
  fleet.git(fleet.dir, "init", "-qb", "main", repo);
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: repo,
    input: fixture("repo.fast-export"),
    env: fleet.env,
  });
  fleet.git(repo, "reset", "-q", "--hard");

  const texts = lines(fixture("runs.ndjson").replaceAll("/fixture", fleet.dir));
  const entries = texts.map((text) => JSON.parse(text));
  const pruned = entries.findIndex(({ value }) => value.name === "pruned");
  for (let copy = 0; copy < copies; copy++)
    entries.push(JSON.parse(texts[pruned].replaceAll(entries[pruned].id, String(copy).padStart(10, "0"))));
  const store = await openStore({ dataDir: locateDataDir(fleet.data) });
  const isClosed = ({ value }) => value.ended_at !== null;
  await store.saveRuns(entries.filter(isClosed).map((entry) => ({ entry, closed: true, transitions: [] })));
  return { fleet, repo, store, entries };
}

const summaryOf = async (fleet, ...flags) =>
  (await fleet.json(["changes", ...flags])).changes.map(({ name, state, runs, commits }) => [
    name,
    state,
    runs.length,
    commits,
  ]);

test("the runs of format 1 get their changes, and stay as they were", async () => {
  const { fleet, repo, store, entries } = await released();
  await store.close();
  await fleet.start();
  expect(await summaryOf(fleet, "--all")).toEqual([
    ["failed", "blocked", 1, 1],
    ["pushed", "ready", 2, 2],
    ["merged", "merged", 1, 1],
    ["pruned", "merged", 1, 1],
    ["squashed", "merged", 1, 1],
  ]);
  const [first, second] = entries.map(({ value }) => value);
  expect(await fleet.show(second.id)).toMatchObject({ change_id: first.id, git: second.git });
  expect(await fleet.get(`/api/v1/changes/${second.id}`)).toMatchObject({
    pushed: second.git.head,
    target: "main",
  });
  expect((await fleet.json(["diff", second.id, "--run"])).files).toMatchObject([{ path: "two" }]);

  expect((await fleet.json(["continue", "failed", "--wait", "--", "test", "-e", "half"])).git.commits).toBe(
    1,
  );
  await fleet.ok(["merge", first.id]);
  expect(fs.existsSync(`${repo}/two`)).toBe(true);
  expect((await fleet.json(["prune"])).branches.map(({ run_id }) => run_id).sort()).toEqual(
    [second.id, (await fleet.show("merged")).id].sort(),
  );
});

test("a migration that is cut short at any commit, or killed, is completed by the next start", async () => {
  const { fleet, store } = await released(3000);
  const documents = store.documents("changes");
  for (const allowed of [0, 1]) {
    let commits = 0;
    const put = (...entries) =>
      commits++ < allowed ? documents.put(...entries) : Promise.reject(new Error("cut"));
    await expect(migrateChanges({ ...store, documents: () => ({ ...documents, put }) })).rejects.toThrow(
      "cut",
    );
  }
  await store.close();

  const sizeNow = () => fs.statSync(fleet.inData("agents-db/changes/seg-000001.ndjson")).size;
  const before = sizeNow();
  const { child, done } = fleet.spawn(["daemon"]);
  await until("it has stored more", () => sizeNow() > before);
  child.kill("SIGKILL");
  await done;
  await fleet.start();
  expect([(await summaryOf(fleet, "--all")).length, (await summaryOf(fleet)).length]).toEqual([3005, 2]);
});
