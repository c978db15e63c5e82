import { setImmediate as nextTurn } from "node:timers/promises";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { realDisk } from "../src/disk.ts";
import { change, openAt } from "./support/runs.ts";

test("a save that answers a closing goes before other closings, unless it needs one of them", async () => {
  let duringSync = () => {};
  const disk = {
    ...realDisk,
    sync(file) {
      duringSync();
      return realDisk.sync(file);
    },
  };
  const store = await openAt(scratchDir(), { disk });
  onTestFinished(() => store.close());
  await store.saveRuns([change("first", 1), change("second", 1, { unique: ["name"] }), change("queued", 1)]);

  const stored = [];
  const saves = [];
  const save = (...args) => saves.push(store.saveRuns([change(...args)]).then(() => stored.push(args[0])));
  duringSync = () => {
    duringSync = () => {};
    save("second", 2, { closed: true });
  };
  await store.saveRuns([change("first", 2, { closed: true })]);
  await nextTurn();
  save("queued", 2);
  save("namesake", 1, { unique: ["name"] });

  await Promise.all(saves);
  expect(stored).toEqual(["queued", "second", "namesake"]);
});

test("a save made before a close is stored, even if a later one goes first", async () => {
  const dir = scratchDir();
  const store = await openAt(dir);
  await store.saveRuns([change("early", 1), change("late", 1)]);
  const early = store.saveRuns([change("early", 2)]);
  await Promise.allSettled([early, store.close(), store.saveRuns([change("late", 2, { closed: true })])]);
  await expect(early).resolves.toBeUndefined();

  const reopened = await openAt(dir);
  onTestFinished(() => reopened.close());
  expect((await reopened.getRun("early")).rev).toBe(2);
});
