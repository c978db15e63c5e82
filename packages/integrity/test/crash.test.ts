import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { locateDataDir } from "@warden/base/data-dir";
import { openAt, TINY } from "@warden/store/testing";
import { scratchDir } from "@warden/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { verifyStore } from "../src/index.ts";
import { cuttableDisk } from "./support/cuttable-disk.ts";
import { run, useScripts } from "./support/scripts.ts";
import { withStore } from "./support/stores.ts";
import { assertNothingLost, liveThrough } from "./support/workload.ts";

const scripts = useScripts("writer", "full-disk");

async function expectHealthy(dataDir) {
  const { findings } = await verifyStore({ dataDir, verifier: scripts.verifier });
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  return findings.map(({ code }) => code);
}

test("a SIGKILL loop loses no acknowledged write, and leaves a healthy store", async () => {
  const dataDir = locateDataDir(scratchDir());
  const acknowledged = [];
  for (const [round, writes] of fc
    .sample(fc.integer({ min: 1, max: 60 }), { seed: 11, numRuns: 10 })
    .entries()) {
    const [node, script] = scripts.writer;
    const writer = spawn(node, [script, dataDir.root, round], {
      env: {},
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = new Promise((resolve) => writer.on("close", (_code, signal) => resolve(signal)));
    const target = acknowledged.length + writes;
    for await (const ack of createInterface({ input: writer.stdout })) {
      if (acknowledged.push(ack) === target) writer.kill("SIGKILL");
    }
    expect(await ended).toBe("SIGKILL");
    await expectHealthy(dataDir);
  }
  await withStore(dataDir, (store) => assertNothingLost(store, acknowledged));
});

test("a power cut at any step loses no acknowledged write, and leaves a healthy store", async () => {
  const root = scratchDir();
  await (await openAt(root)).close();
  const acknowledged = [];
  const cuts = [];
  const disk = cuttableDisk(path.join(root, "agents-db"), (writeImage) => {
    const dataDir = locateDataDir(scratchDir());
    writeImage(dataDir.store);
    cuts.push({ dataDir, acknowledged: [...acknowledged] });
  });
  const store = await openAt(root, { ...TINY, disk });
  for (let n = 0; n < 3; n++) {
    await Promise.all(
      ["a", "b"].map((lane) => liveThrough(store, lane + n, (ack) => acknowledged.push(ack))),
    );
  }
  await store.close();
  expect(fs.existsSync(path.join(root, "agents-db/agents/seg-000001.ndjson"))).toBe(false);

  const seen = new Set();
  for (const [nth, cut] of cuts.entries()) {
    // Opening and reading is cheap. Full verification takes a process, so every fifth cut gets that too.
    if (nth % 5 === 0) for (const code of await expectHealthy(cut.dataDir)) seen.add(code);
    await withStore(cut.dataDir, (reopened) => assertNothingLost(reopened, cut.acknowledged));
  }
  expect([...seen]).toEqual(expect.arrayContaining(["torn_tail", "index_behind"]));
});

test("a full disk gives errors, loses nothing, is not damage, and is over once there is room", async () => {
  const disk = path.join(scratchDir(), "disk");
  fs.mkdirSync(disk);
  const unshare = ["unshare", process.getuid() === 0 ? "-m" : "-Urm"];
  const mountAndRun = ["sh", "-c", 'mount -t tmpfs -o size=4m tmpfs "$0" && exec "$@"', disk];
  const result = await run(unshare, ...mountAndRun, ...scripts["full-disk"], disk, ...scripts.verifier);
  expect(result.stdout, result.stderr).toBe("done\n");
});
