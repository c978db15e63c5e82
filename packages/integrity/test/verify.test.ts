import fs from "node:fs";
import path from "node:path";
import { locateDataDir } from "@warden/base/data-dir";
import { tryLockFolder } from "@warden/locking";
import { change, openAt, TINY } from "@warden/store/testing";
import { builtProgram, scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { scrubStore, verifyStore } from "../src/index.ts";
import { editLine, fingerprint, remove, setting, spoil, usedStore, withStore } from "./support/stores.ts";
import { liveThrough } from "./support/workload.ts";

const verifier = builtProgram("verifier");
const HEALTHY = { healthy: true, worst_severity: null, findings: [] };
const scratchIn = ({ root }) => fs.readdirSync(root).filter((name) => name.startsWith(".verify-"));

/** The real verifier, but the first time it is run it dies of that signal with the index of `closed` open. */
function dyingOnce(signal) {
  const script = `[ -e "$0" ] && exec "$@"; : > "$0"; ulimit -c 0; echo '{"opened":"closed"}'; kill -${signal} $$`;
  return ["sh", "-c", script, path.join(scratchDir(), "died"), ...verifier];
}

test("a first start needs no child process", async () => {
  const dataDir = locateDataDir(path.join(scratchDir(), "new"));
  expect(await verifyStore({ dataDir, verifier: ["no-such-program"] })).toEqual(HEALTHY);
});

test("scratch copies that a crash left are removed, and those in use are not", async () => {
  const { dataDir } = await usedStore();
  for (const name of ["crashed", "in-use"])
    fs.mkdirSync(path.join(dataDir.root, `.verify-${name}/closed`), { recursive: true });
  onTestFinished(tryLockFolder(path.join(dataDir.root, ".verify-in-use"), "exclusive").release);
  expect(await verifyStore({ dataDir, verifier })).toEqual(HEALTHY);
  expect(scratchIn(dataDir)).toEqual([".verify-in-use"]);
});

test("an abort in LevelDB is a damaged index, but a killed verifier says nothing about the store", async () => {
  const { dataDir } = await usedStore();
  const { findings } = await verifyStore({ dataDir, verifier: dyingOnce("ABRT") });
  expect(findings).toMatchObject([{ code: "index_damaged", collection: "closed" }]);
  for (const verifier of [dyingOnce("KILL"), ["no-such-program"]]) {
    await expect(verifyStore({ dataDir, verifier })).rejects.toMatchObject({ code: "store_unavailable" });
  }
  expect(scratchIn(dataDir)).toEqual([]);
});

test("a collection so large that a second thread reads it gets the same findings", async () => {
  const { dataDir, at } = await usedStore();
  await withStore(dataDir, async (store) => {
    const large = { ...setting("large"), keys: { first: "1", value: "2" }, value: ["x".repeat(17 << 20)] };
    await store.documents("settings").put(large);
  });
  expect(await verifyStore({ dataDir, verifier })).toEqual(HEALTHY);
  editLine(at("settings"), "large", 1, (line) => line.replace("xx", "xy"));
  const { findings } = await verifyStore({ dataDir, verifier });
  expect(findings).toMatchObject([{ code: "bad_checksum", collection: "settings", ids: ["large"] }]);
});

test("a scrub finds nothing in a store that is being written, rotated and compacted", async () => {
  const store = await openAt(scratchDir(), TINY);
  onTestFinished(() => store.close());
  let written = 0;
  let scrubbing = true;
  const writing = (async () => {
    while (scrubbing) await liveThrough(store, `r${written++}`);
  })();
  try {
    for (let n = 0; n < 3; n++)
      expect(await scrubStore(store, { verifier })).toMatchObject({ healthy: true });
  } finally {
    scrubbing = false;
    await writing;
  }
  expect(written).toBeGreaterThan(3);
  const signal = AbortSignal.abort(new Error("stopping"));
  await expect(scrubStore(store, { verifier, signal })).rejects.toThrow("stopping");
  expect(scratchIn(store.dataDir)).toEqual([]);
});

test.for([
  ["bad_checksum", (at) => editLine(at("closed"), "c1", 3, spoil)],
  ["index_missing", (at) => remove(at("feed/index"))],
  ["manifest_damaged", (at) => remove(at("store.json"))],
])("a scrub that finds %s degrades the store, and no byte changes", async ([code, damage]) => {
  const { dataDir, at } = await usedStore();
  const reports = [];
  const store = await openAt(dataDir.root, { onDamage: (findings) => reports.push(findings) });
  onTestFinished(() => store.close());
  damage(at);
  const before = fingerprint(dataDir.store);
  expect((await scrubStore(store, { verifier })).healthy).toBe(false);
  expect(reports).toMatchObject([[{ code }]]);
  await expect(store.getRun("c0")).rejects.toMatchObject({ code: "store_degraded" });
  await expect(store.saveRuns([change("new", 1)])).rejects.toMatchObject({ code: "store_degraded" });
  await store.close();
  expect(fingerprint(dataDir.store)).toEqual(before);
});
