// Runs where its argument is a small tmpfs, and throws if anything is not as it should be.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { locateDataDir } from "@warden/base/data-dir";
import { acquireOwnership, findOwner } from "@warden/locking";
import { change, contentsOf, openAt } from "@warden/store/testing";
import { repairStore, verifyStore } from "../../../src/index.ts";

const [disk, ...verifier] = process.argv.slice(2);
const root = path.join(disk, "data");
const dataDir = locateDataDir(root);
const filler = path.join(disk, "filler");
const full = { code: "disk_full" };
function fill(spare = 0) {
  fs.rmSync(filler, { force: true });
  assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(16 << 20)), { code: "ENOSPC" });
  fs.truncateSync(filler, fs.statSync(filler).size - spare);
}
const idsOf = async (store) => (await contentsOf(store)).open.map(({ id }) => id);

fs.mkdirSync(root);
fill();
const lock = acquireOwnership(dataDir, { action: "daemon_start" });
assert.equal(findOwner(dataDir).held, true);
lock.release();
await assert.rejects(openAt(root), full);
fs.rmSync(filler);

// With more and more room to spare, first the segment's write fails and then the index's.
let store = await openAt(root);
const acknowledged = [];
for (const spare of [0, 4096, 12_288, 16_384]) {
  fill(spare);
  await assert.rejects(store.saveRuns([change(`refused-${spare}`, 1, { text: "x".repeat(12_500) })]), full);
  await assert.rejects(store.saveRuns([change("refused", 1)]), full);
  assert.equal(store.writeFailure().code, "disk_full");
  assert.deepEqual(await idsOf(store), acknowledged);
  fs.rmSync(filler);
  acknowledged.push(`kept-${acknowledged.length}`);
  await store.saveRuns([change(acknowledged.at(-1), 1)]);
  assert.equal(store.writeFailure(), null);
  assert.deepEqual(await idsOf(store), acknowledged);
}

fill(16_384);
await assert.rejects(store.saveRuns([change("refused", 1, { text: "x".repeat(12_500) })]), full);
await store.close();
fill();
assert.equal((await verifyStore({ dataDir, verifier })).healthy, true);
await assert.rejects(openAt(root), full);
assert.equal((await verifyStore({ dataDir, verifier })).healthy, true);
process.env.TMPDIR = disk;
await assert.rejects(verifyStore({ dataDir, verifier }), full);
delete process.env.TMPDIR;
fs.rmSync(filler);
store = await openAt(root);
assert.deepEqual(await idsOf(store), acknowledged);
await store.close();

fs.rmSync(path.join(dataDir.store, "agents/meta.json"));
const listing = () => fs.readdirSync(root, { recursive: true }).filter((name) => name !== "audit.log");
const before = listing();
fill();
await assert.rejects(repairStore({ dataDir, verifier }), {
  ...full,
  message: /backup needs.*nothing was changed/,
});
await assert.rejects(repairStore({ dataDir, verifier, backupDir: path.dirname(disk) }), full);
assert.deepEqual(listing(), before);
fs.rmSync(filler);
assert.equal((await repairStore({ dataDir, verifier })).healthy, true);
console.log("done");
