import fs from "node:fs";
import path from "node:path";
import { scratchDir, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { realDisk } from "../src/disk.ts";
import { change, contentsOf, openAt } from "./support/runs.ts";

/** A store whose disk fails at one kind of step while `fault.on`, before the step or after it has had its effect. */
async function faultyStore(step, when, code) {
  const root = scratchDir();
  const fault = { on: false };
  const failing = async (...args) => {
    if (!fault.on || when === "after") await realDisk[step](...args);
    if (fault.on) throw Object.assign(new Error(`${code}: injected`), { code });
  };
  const store = await openAt(root, { disk: { ...realDisk, [step]: failing } });
  onTestFinished(() => store.close());
  await store.saveRuns([change("a", 1)]);
  return { root, store, fault };
}

test.for([
  ["write", "after", "ENOSPC", "disk_full"],
  ["sync", "before", "EIO", "store_unavailable"],
  ["writeIndex", "before", "ENOSPC", "disk_full"],
  ["writeIndex", "after", "EIO", "store_unavailable"],
])("a failure of %s, %s its effect, leaves no trace", async ([step, when, errno, code]) => {
  const { root, store, fault } = await faultyStore(step, when, errno);
  const before = await contentsOf(store);
  fault.on = true;
  await expect(store.saveRuns([change("a", 2), change("b", 1)])).rejects.toMatchObject({ code });
  await expect(store.saveRuns([change("a", 2, { closed: true })])).rejects.toMatchObject({ code });
  expect(store.writeFailure()).toMatchObject({ code });
  expect(await contentsOf(store)).toEqual(before);

  fault.on = false;
  await until("the store has checked itself", () => store.writeFailure() === null);
  expect(await contentsOf(store)).toEqual(before);
  await store.saveRuns([change("c", 1)]);
  await store.close();
  const reopened = await openAt(root);
  const { open, feed } = await contentsOf(reopened).finally(() => reopened.close());
  expect(open.map(({ id, rev }) => `${id}@${rev}`)).toEqual(["a@1", "c@1"]);
  expect(feed.map(({ transition }) => transition)).toEqual(["a@1", "c@1"]);
});

test("a write that only the index refused does not appear after a crash", async () => {
  const { root, store, fault } = await faultyStore("writeIndex", "before", "ENOSPC");
  fault.on = true;
  await expect(store.saveRuns([change("refused", 1)])).rejects.toMatchObject({ code: "disk_full" });
  const crashed = path.join(scratchDir(), "copy");
  fs.cpSync(root, crashed, { recursive: true });
  const reopened = await openAt(crashed);
  expect(await reopened.findRunIds("", 10).finally(() => reopened.close())).toEqual(["a"]);
});

test("a first creation that fails at any step is no damage", async () => {
  let failed = 0;
  for (let lasts = 0; failed === lasts; lasts++) {
    const root = scratchDir();
    let syncs = 0;
    const syncFolder = (folder) =>
      syncs++ < lasts ? realDisk.syncFolder(folder) : Promise.reject(new Error("cut"));
    await openAt(root, { disk: { ...realDisk, syncFolder } }).then(
      (store) => store.close(),
      () => failed++,
    );
    const store = await openAt(root);
    expect((await contentsOf(store).finally(() => store.close())).open).toEqual([]);
  }
  expect(failed).toBeGreaterThan(10);
});
