import fs from "node:fs";
import { change } from "@warden/store/testing";
import { builtProgram } from "@warden/test-kit";
import { expect, test } from "vitest";
import { commandFor, repairStore } from "../src/index.ts";
import {
  contentsAt,
  copyOf,
  filesIn,
  fingerprint,
  linesIn,
  remove,
  restore,
  segmentsIn,
  usedStore,
  withStore,
} from "./support/stores.ts";

const verifier = builtProgram("verifier");

/** Two writers go on from one store, and then the first one's lines are appended to the second one's. */
async function forked(theirs, ours, collections) {
  const store = await usedStore();
  const { dataDir, at } = store;
  const saveEach = (changes) =>
    withStore(dataDir, async (open) => {
      for (const each of changes) await open.saveRuns([each]);
    });
  const common = copyOf(dataDir.store);
  const shared = new Set(collections.flatMap((name) => linesIn(at(name))));
  await saveEach(theirs);
  const added = collections.map((name) => linesIn(at(name)).filter((line) => !shared.has(line)));
  restore(common, dataDir.store);
  await saveEach(ours);
  for (const [nth, name] of collections.entries())
    fs.appendFileSync(segmentsIn(at(name)).at(-1), added[nth].join(""));
  return { ...store, options: { dataDir, verifier, salvage: true } };
}

test("a record written on both branches blocks its collection until the operator chooses", async () => {
  const theirs = [change("o0", 3, { closed: true, text: "theirs" })];
  const ours = [3, 4].map((rev) => change("o0", rev, { closed: true, text: "ours" }));
  const { dataDir, at, options } = await forked(theirs, ours, ["closed"]);
  remove(at("settings/meta.json"));
  const [before, closed] = [fingerprint(dataDir.store), fingerprint(at("closed"))];
  const { worst_severity, findings } = await repairStore({ ...options, dryRun: true });
  expect(worst_severity).toBe("conflict");
  expect(commandFor(findings[0])).toBe("warden inspect repair agents --salvage --keep o0=VERSION");
  expect(await repairStore({ ...options, onConflict: "abort" })).toMatchObject({
    blocked: 2,
    backup_dir: null,
  });
  for (const keep of [{ o0: "nonsense" }, { o1: "nonsense" }]) {
    await expect(repairStore({ ...options, keep })).rejects.toMatchObject({ code: "bad_input" });
  }
  expect(fingerprint(dataDir.store)).toEqual(before);

  const { blocked, conflicts } = await repairStore(options);
  expect([blocked, fingerprint(at("closed"))]).toEqual([1, closed]);
  const [{ versions }] = conflicts;
  expect(new Set(versions.map(({ writer }) => writer)).size).toBe(2);
  const keep = { o0: versions.find(({ rev }) => rev === 3).version };
  expect(await repairStore({ ...options, salvage: false, keep })).toMatchObject({ healthy: true, lost: [] });
  expect((await contentsAt(dataDir)).closed.at(-1)).toEqual(theirs[0].entry);
  const rejected = filesIn(at("closed")).find((name) => name.endsWith("rejected.ndjson"));
  expect(JSON.parse(fs.readFileSync(at("closed", rejected), "utf8")).value).toEqual(ours[1].entry.value);
});

test("a command holds every choice that its collection needs, since none is remembered", () => {
  const conflict = (collection, id) => ({ severity: "conflict", collection, ids: [id] });
  const findings = [conflict("closed", "b"), conflict("closed", "c d"), conflict("agents", "e")];
  expect(commandFor(findings[0], { findings, keep: { a: "5d1c09be" } })).toBe(
    "warden inspect repair agents --salvage --keep a=5d1c09be --keep b=VERSION --keep 'c d=VERSION'",
  );
});

test("branches that wrote different records are joined, feed and all", async () => {
  const { dataDir, contents, options } = await forked(
    [change("theirs", 1)],
    [change("ours", 1)],
    ["agents", "feed"],
  );
  expect(await repairStore(options)).toMatchObject({ healthy: true, conflicts: [], lost: [] });
  const { open, feed } = await contentsAt(dataDir);
  expect(open.map(({ id }) => id)).toEqual(["o0", "o1", "o2", "ours", "theirs"]);
  const { length } = contents.feed;
  expect(feed).toEqual([
    ...contents.feed,
    { seq: length + 1, transition: "ours@1" },
    { seq: length + 2, transition: "theirs@1" },
  ]);
});

test("two open runs with one name are a conflict", async () => {
  const named = (id) => [change(id, 1, { unique: ["name:same"] })];
  const { dataDir, options } = await forked(named("theirs"), named("ours"), ["agents"]);
  const [{ id, versions }] = (await repairStore(options)).conflicts;
  expect([id, ...versions.map(({ record }) => record)]).toEqual(["unique:name:same", "ours", "theirs"]);
  expect((await repairStore({ ...options, keep: { [id]: versions[1].version } })).healthy).toBe(true);
  expect((await contentsAt(dataDir)).open.map((entry) => entry.id)).toEqual(["o0", "o1", "o2", "theirs"]);
});
