import fs from "node:fs";
import path from "node:path";
import { locateDataDir } from "@warden/base/data-dir";
import { scratchDir, until } from "@warden/test-kit";
import { Level } from "level";
import { expect, onTestFinished, test } from "vitest";
import { openCollections } from "../src/collection/open-all.ts";
import { realDisk } from "../src/disk.ts";
import { FIRST_COLLECTIONS } from "../src/format/manifest.ts";
import { change, contentsOf, EVERY_RUN, openAt, TINY } from "./support/runs.ts";

async function opened(root = scratchDir(), options = {}) {
  const store = await openAt(root, options);
  onTestFinished(() => store.close());
  return store;
}

test("a batch of 10,000 runs and a record of 1 MB are stored whole", async () => {
  const root = scratchDir();
  const store = await opened(root);
  const ids = Array.from({ length: 10_000 }, (_, n) => `run-${n}`);
  const big = change("big", 1, { closed: true, text: "é\n".repeat(500_000) });
  await store.saveRuns(ids.map((id) => change(id, 1, { unique: [`name:${id}`] })));
  await store.saveRuns([big]);
  await store.close();
  const { open, closed, feed } = await contentsOf(await opened(root));
  expect(open.map(({ id }) => id)).toEqual(ids.toSorted());
  expect(closed).toEqual([big.entry]);
  expect(feed.at(-1)).toEqual({ seq: 10_001, transition: "big@1" });
});

test("concurrent saves share their syncs, and a conflict fails only its own save", async () => {
  let syncs = 0;
  const sync = (file) => realDisk.sync(file).then(() => syncs++);
  const store = await opened(scratchDir(), { disk: { ...realDisk, sync } });
  syncs = 0;
  const saves = Array.from({ length: 50 }, (_, n) =>
    store.saveRuns([change(`r${n}`, 1, { unique: [`${n % 49}`] })]),
  );
  const outcomes = await Promise.allSettled(saves);
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual([...Array(49).fill(undefined), "conflict"]);
  expect(syncs).toBe(1);
});

test("saves that are not awaited keep their order, and a closing run is always listed once", async () => {
  const store = await opened();
  const named = { unique: ["name:x"] };
  await store.saveRuns([change("a", 1, named)]);
  let done = false;
  const saves = Promise.all([
    store.saveRuns([change("a", 2, named)]),
    store.saveRuns([change("a", 3, { closed: true })]),
    store.saveRuns([change("b", 1, named)]),
  ]).finally(() => {
    done = true;
  });
  while (!done) {
    const { entries, total } = await store.listRuns(EVERY_RUN);
    expect(entries.filter(({ id }) => id === "a")).toHaveLength(1);
    expect(total).toBe(entries.length);
    await new Promise(setImmediate);
  }
  await saves;
  expect((await store.readFeed(0, 9)).map(({ transition }) => transition)).toEqual([
    "a@1",
    "a@2",
    "a@3",
    "b@1",
  ]);
});

test("a rare term beside a common one is paged in order", async () => {
  const store = await opened();
  const keysOf = (n) => (n % 200 === 0 ? { "tag:rare": "" } : {});
  await store.saveRuns(Array.from({ length: 600 }, (_, n) => change(`r${n}`, 1, { keys: keysOf(n) })));
  const query = { ...EVERY_RUN, having: ["tag:rare"], order: "descending", limit: 2 };
  const first = await store.listRuns(query);
  const second = await store.listRuns({ ...query, cursor: first.nextCursor });
  expect([...first.entries, ...second.entries].map(({ id }) => id)).toEqual(["r400", "r200", "r0"]);
  expect([first.total, second.nextCursor]).toEqual([3, null]);
  for (const cursor of ["", "nonsense", first.nextCursor]) {
    await expect(store.listRuns({ ...EVERY_RUN, cursor })).rejects.toMatchObject({ code: "bad_input" });
  }
});

const withIndex = (change) => async (folder) => {
  const index = new Level(path.join(folder, "index"));
  await change(index).finally(() => index.close());
};
const inSegment = (change) => (folder) => change(path.join(folder, "seg-000001.ndjson"));
const alterB = (file) =>
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace('"id":"b"', '"id":"B"'));

/** Runs a and b are in an older segment and in written pages; zz is in the changes since. */
async function storeToDamage() {
  const root = scratchDir();
  const store = await opened(root, { segmentBytes: 3000 });
  const close = (id, text) => store.saveRuns([change(id, 1, { closed: true, text })]);
  await close("a");
  await close("b", "x".repeat(3000));
  await store.saveRuns(Array.from({ length: 100 }, (_, n) => change(`z${n}`, 1, { closed: true })));
  await store.close();
  const again = await opened(root);
  await again.saveRuns([change("zz", 1, { closed: true })]);
  await again.close();
  return { root, folder: path.join(root, "agents-db/closed") };
}

test.for([
  ["a missing page", withIndex((index) => index.clear({ gte: "p#a", lt: "p#b" })), { code: "index_damaged" }],
  ["a changed line", inSegment(alterB), { code: "bad_checksum", ids: ["b"] }],
  ["an emptied segment", inSegment(fs.truncateSync), { code: "lines_lost", ids: ["b"] }],
  ["a missing segment", inSegment(fs.rmSync), { code: "segment_missing", ids: ["b"] }],
])("a read that meets %s degrades the store, and never comes back short", async ([, damage, found]) => {
  const { root, folder } = await storeToDamage();
  await damage(folder);

  const reports = [];
  const store = await opened(root, { onDamage: (findings) => reports.push(findings) });
  const degraded = { code: "store_degraded" };
  await expect(store.getRun("b")).rejects.toMatchObject(degraded);
  await expect(store.getRun("zz")).rejects.toMatchObject(degraded);
  await expect(store.saveRuns([change("c", 1)])).rejects.toMatchObject(degraded);
  await until("the damage is reported", () => reports.length);
  expect(reports).toMatchObject([[{ ...found, collection: "closed" }]]);
});

test("an index that lacks its latest changes does not open", async () => {
  const { root, folder } = await storeToDamage();
  await withIndex((index) => index.del("c0"))(folder);
  await expect(openAt(root)).rejects.toMatchObject({ findings: [{ code: "index_damaged" }] });
});

test("a write to a segment that was deleted meanwhile is not acknowledged", async () => {
  const root = scratchDir();
  const store = await opened(root);
  fs.rmSync(path.join(root, "agents-db/agents/seg-000001.ndjson"));
  await expect(store.saveRuns([change("a", 1)])).rejects.toMatchObject({ code: "store_degraded" });
});

test.for([
  ["a newer", "store.json", '{"product":"warden","format":2}', /format 2, which is newer/],
  ["a foreign", "store.json", '{"version":"7"}', /not in a format that warden knows/],
  ["a bare LevelDB's", "CURRENT", "MANIFEST-000002\n", /not in a format that warden knows/],
])("%s format is refused untouched", async ([, name, text, message]) => {
  const { root, store } = locateDataDir(scratchDir());
  fs.mkdirSync(store);
  fs.writeFileSync(path.join(store, name), text);
  await expect(openAt(root)).rejects.toMatchObject({
    code: "store_format",
    message: expect.stringMatching(message),
  });
  expect(fs.readdirSync(store)).toEqual([name]);
  expect(fs.readFileSync(path.join(store, name), "utf8")).toBe(text);
});

test("a missing store is damage once the directory has been used, and not before", async () => {
  const dataDir = locateDataDir(scratchDir());
  for (const file of [dataDir.config, dataDir.lock, dataDir.auditLog, dataDir.daemonLog])
    fs.writeFileSync(file, "");
  await (await opened(dataDir.root)).close();
  fs.mkdirSync(dataDir.runs);
  fs.rmSync(dataDir.store, { recursive: true });
  await expect(openAt(dataDir.root)).rejects.toMatchObject({ code: "store_degraded" });
  expect(fs.existsSync(dataDir.store)).toBe(false);
});

test("a later release can add a collection, which this one then leaves alone", async () => {
  const dataDir = locateDataDir(scratchDir());
  await (await opened(dataDir.root)).close();
  const asLaterRelease = async (use) => {
    const all = await openCollections(dataDir, { ...TINY, disk: realDisk }, [
      ...FIRST_COLLECTIONS,
      "projects",
    ]);
    await use(all.get("projects"));
    for (const collection of all.values()) await collection.close();
  };
  await asLaterRelease((projects) =>
    projects.commit([{ op: "put", id: "p", rev: 1, writer: "w", value: 7 }]),
  );
  await (await opened(dataDir.root)).close();
  await asLaterRelease((projects) => expect(projects.view.get("p").value).toBe(7));
});
