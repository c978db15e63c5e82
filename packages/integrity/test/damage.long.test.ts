import fs from "node:fs";
import path from "node:path";
import { change } from "@warden/store/testing";
import { builtProgram } from "@warden/test-kit";
import { expect, test } from "vitest";
import { repairStore, verifyStore } from "../src/index.ts";
import {
  contentsAt,
  copyOf,
  drop,
  editLine,
  fingerprint,
  remove,
  restore,
  rewrite,
  segmentsIn,
  spoil,
  usedStore,
  withStore,
} from "./support/stores.ts";
import { liveThrough } from "./support/workload.ts";

const verifier = builtProgram("verifier");
const CLOSED = ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7"];

const levelLog = (at, name) =>
  at(
    name,
    "index",
    fs.readdirSync(at(name, "index")).find((file) => file.endsWith(".log")),
  );
const line = (name, id, rev, edit) => (at) => editLine(at(name), id, rev, edit);
const removed = (target) => (at) => remove(at(target));
const replacedBy = (make) => (target) => (at) => {
  remove(at(target));
  make(at(target));
};
const replacedByFile = replacedBy((file) => fs.writeFileSync(file, "something else"));
const replacedByFolder = replacedBy(fs.mkdirSync);

// What is done; the code of a finding; and the ids that a salvage recovers from the index, or must give up.
const TABLE = [
  ["a changed byte in a line", [line("closed", "c3", 3, spoil)], "bad_checksum", { recovered: ["c3"] }],
  ["a changed byte in a superseded line", [line("agents", "o1", 1, spoil)], "bad_checksum"],
  ["a missing middle line", [line("closed", "c1", 3, drop)], "sequence_gap", { recovered: ["c1"] }],
  ["a missing last line", [line("agents", "o2", 2, drop)], "lines_lost", { recovered: ["o2"] }],
  [
    "a missing last newline",
    [line("closed", "c7", 3, (text) => text.trim())],
    "bad_checksum",
    { recovered: ["c7"] },
  ],
  ["a repeated line", [line("closed", "c7", 3, (text) => text + text)], "fork"],
  ["a destroyed tombstone", [line("settings", "deleted", 2, spoil)], "bad_checksum"],
  [
    "all segments deleted",
    [(at) => segmentsIn(at("closed")).forEach(remove)],
    "segment_missing",
    { recovered: CLOSED },
  ],
  ["a deleted index", [removed("closed/index")], "index_missing"],
  ["another collection's index", [(at) => restore(at("feed/index"), at("closed/index"))], "index_damaged"],
  ["an emptied Level log", [(at) => fs.truncateSync(levelLog(at, "feed"))], "index_behind"],
  ["a file in an index's place", [replacedByFile("closed/index")], "index_missing"],
  [
    "a file in the quarantine's place",
    [removed("closed/meta.json"), (at) => fs.writeFileSync(at("closed/quarantine"), "something else")],
    "meta_damaged",
  ],
  ["a deleted meta.json", [removed("agents/meta.json")], "meta_damaged"],
  ["a deleted store.json", [removed("store.json")], "manifest_damaged"],
  [
    "a flipped bit in the format's number",
    [(at) => rewrite(at("store.json"), (text) => text.replace('"format":1', '"format":3'))],
    "manifest_damaged",
  ],
  ["a deleted collection of runs", [removed("closed")], "collection_missing", { lost: CLOSED }],
  ["a file in a collection's place", [replacedByFile("closed")], "collection_missing", { lost: CLOSED }],
  [
    "a folder in a segment's place",
    [replacedByFolder("settings/seg-000001.ndjson")],
    "bad_checksum",
    { recovered: ["kept"] },
  ],
  ["a deleted collection of settings", [removed("settings")], "collection_missing", { lost: ["settings:*"] }],
  [
    "both copies of a closed run",
    [line("closed", "c3", 3, spoil), removed("closed/index")],
    "bad_checksum",
    { lost: ["c3"] },
  ],
  [
    "both copies of a superseded revision",
    [line("agents", "o1", 1, drop), removed("agents/index")],
    "sequence_gap",
  ],
  [
    "both copies of a latest revision",
    [line("agents", "o2", 2, drop), removed("agents/index")],
    "lines_lost",
    { lost: ["o2"] },
  ],
  [
    "both copies of a tombstone",
    [line("settings", "deleted", 2, drop), removed("settings/index")],
    "lines_lost",
    { lost: ["deleted"] },
  ],
  [
    "both copies of two closed runs in a row",
    [line("closed", "c1", 3, drop), line("closed", "c2", 3, drop), removed("closed/index")],
    "sequence_gap",
    { lost: ["c1", "c2"], unconfirmed: ["c0"] },
  ],
];

test.for(TABLE)("%s", async ([, steps, code, { recovered = [], lost = [], unconfirmed = [] } = {}]) => {
  const { dataDir, contents, at } = await usedStore();
  const options = { dataDir, verifier };
  for (const step of steps) step(at);
  const before = fingerprint(dataDir.root);
  const { findings } = await verifyStore(options);
  expect(findings.map((finding) => finding.code)).toContain(code);
  expect(findings.flatMap(({ ids }) => ids)).toEqual(expect.arrayContaining(recovered));
  expect(fingerprint(dataDir.root)).toEqual(before);

  const report = await repairStore({ ...options, salvage: true });
  expect(report).toMatchObject({ healthy: true, blocked: 0, recovered, lost, unconfirmed });
  expect(report.rewrote_manifest).toBe(code === "manifest_damaged");
  const surviving = (entries) => entries.filter(({ id }) => !lost.includes(id));
  expect(await contentsAt(dataDir)).toEqual({
    open: surviving(contents.open),
    closed: surviving(contents.closed),
    settings: lost.includes("settings:*") ? [] : contents.settings,
    feed: contents.feed,
  });
});

test.for(["c5", "c7"])("one finding names the file, the offset and the record: %s", async (id) => {
  const { dataDir, at } = await usedStore();
  const { file, offset } = editLine(at("closed"), id, 3, spoil);
  expect(await verifyStore({ dataDir, verifier })).toEqual({
    healthy: false,
    worst_severity: "data-corruption",
    findings: [
      {
        severity: "data-corruption",
        code: "bad_checksum",
        collection: "closed",
        file: path.relative(dataDir.root, file),
        offset,
        ids: [id],
        message: "a line does not match its checksum",
      },
    ],
  });
});

test("a collection that is restored alone is noticed, and its older revisions are not passed off", async () => {
  const { dataDir, at } = await usedStore();
  const options = { dataDir, verifier };
  const older = copyOf(at("closed"));
  await withStore(dataDir, async (store) => {
    await liveThrough(store, "later");
    await store.saveRuns([change("c0", 4, { closed: true })]);
  });
  restore(older, at("closed"));
  expect((await verifyStore(options)).findings).toMatchObject([
    { code: "collection_behind", collection: "closed" },
  ]);
  expect(await repairStore({ ...options, salvage: true })).toMatchObject({
    healthy: true,
    lost: ["c0", "later"],
  });
  expect((await contentsAt(dataDir)).closed.map(({ id }) => id)).toEqual(CLOSED.slice(1));
});

test("a missing store in a used directory is damage, and salvage starts an empty one", async () => {
  const { dataDir } = await usedStore();
  const options = { dataDir, verifier };
  fs.mkdirSync(path.join(dataDir.runs, "o1"), { recursive: true });
  remove(dataDir.store);
  expect((await verifyStore(options)).findings).toMatchObject([{ code: "store_missing" }]);
  expect(await repairStore(options)).toMatchObject({ healthy: false, blocked: 4, backup_dir: null });
  expect(fs.existsSync(dataDir.store)).toBe(false);
  expect(await repairStore({ ...options, salvage: true })).toMatchObject({
    healthy: true,
    lost: ["feed:*", "o1", "settings:*"],
  });
  expect(await contentsAt(dataDir)).toEqual({ open: [], closed: [], feed: [], settings: [] });
});

test("a file in the whole store's place is named and left alone", async () => {
  const { dataDir, at } = await usedStore();
  const options = { dataDir, verifier };
  replacedByFile("")(at);
  const named = "should be the store's folder, and is a file";
  await expect(verifyStore(options)).rejects.toThrow(named);
  await expect(repairStore({ ...options, salvage: true })).rejects.toThrow(named);
  expect(fs.readFileSync(dataDir.store, "utf8")).toBe("something else");
});
