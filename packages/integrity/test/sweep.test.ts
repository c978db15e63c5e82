import fs from "node:fs";
import path from "node:path";
import { locateDataDir } from "@warden/base/data-dir";
import { change, contentsOf, openAt } from "@warden/store/testing";
import { scratchDir } from "@warden/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { repairStore, verifyStore } from "../src/index.ts";
import { run, useScripts } from "./support/scripts.ts";
import { contentsAt, copyOf, filesIn, fingerprint, restore, setting } from "./support/stores.ts";
import { liveThrough } from "./support/workload.ts";

const TRIALS = Number(process.env.WARDEN_SWEEP_TRIALS ?? 15);
const scripts = useScripts("read-unverified");

const DAMAGE = {
  flip: (bytes, at, size) => bytes.fill(bytes[at] ^ (1 << (size % 8)), at, at + 1),
  cut: (bytes, at) => bytes.subarray(0, at),
  zero: (bytes, at, size) => bytes.fill(0, at, Math.min(bytes.length, at + size + 1)),
};

const trial = fc.record({
  kind: fc.constantFrom("flip", "cut", "zero", "delete", "older"),
  stop: fc.constantFrom("clean", "crash"),
  file: fc.nat(),
  at: fc.nat(),
  size: fc.nat(5000),
});

test("damage to any one file gives no wrong read, and repair loses no record", {
  timeout: 120_000 + TRIALS * 10_000,
}, async () => {
  const { stops, earlier, contents } = await history();
  const [root, unverified] = [scratchDir(), scratchDir()];
  const options = { dataDir: locateDataDir(root), verifier: scripts.verifier };
  const tally = { repaired: 0, harmless: 0 };

  for (const each of fc.sample(trial, { seed: 7301, numRuns: TRIALS, unbiased: true })) {
    restore(stops[each.stop], root);
    const what = `${JSON.stringify(each)} on ${damage(root, earlier, each)}`;
    const before = fingerprint(root);

    restore(root, unverified);
    const [read, { healthy }] = await Promise.all([
      run(scripts["read-unverified"], unverified),
      verifyStore(options),
    ]);
    // LevelDB may abort on damaged files. That is loud, and the reason why verification comes first.
    if (!read.signal) expect([contents, "store_degraded"], what).toContainEqual(JSON.parse(read.stdout));
    expect(fingerprint(root), what).toEqual(before);

    tally[healthy ? "harmless" : "repaired"]++;
    if (!healthy) {
      const report = await repairStore({ ...options, salvage: true });
      expect(report, what).toMatchObject({ healthy: true, lost: [], unconfirmed: [], conflicts: [] });
    }
    expect(await contentsAt(options.dataDir), what).toEqual(contents);
  }
  if (process.env.WARDEN_SWEEP_TRIALS) console.log(tally);
  expect(tally.repaired).toBeGreaterThan(TRIALS / 2);
});

function damage(root, earlier, { kind, file, at, size }) {
  const bytesOf = (folder, name) => fs.readFileSync(path.join(folder, name));
  const names = filesIn(root).filter(
    (name) => name.startsWith("agents-db") && !/\/(LOG|LOG\.old|LOCK)$/.test(name),
  );
  if (kind === "older") {
    const versions = earlier.flatMap((copy) =>
      names
        .filter(
          (name) => fs.existsSync(path.join(copy, name)) && !bytesOf(copy, name).equals(bytesOf(root, name)),
        )
        .map((name) => ({ copy, name })),
    );
    const { copy, name } = versions[file % versions.length];
    fs.writeFileSync(path.join(root, name), bytesOf(copy, name));
    return name;
  }
  const choices = names.filter((name) => kind === "delete" || bytesOf(root, name).length > 0);
  const name = choices[file % choices.length];
  const bytes = bytesOf(root, name);
  if (kind === "delete") fs.rmSync(path.join(root, name));
  else fs.writeFileSync(path.join(root, name), DAMAGE[kind](bytes, at % bytes.length, size));
  return name;
}

/** One history with rotations, compactions and Level tables, as a clean stop and as a crash leave it. */
async function history() {
  const root = scratchDir();
  const tuning = { segmentBytes: 6000, compactBytes: 12_000 };
  const earlier = [];
  let store = await openAt(root, tuning);
  fs.writeFileSync(path.join(root, "token"), "token");
  for (let n = 0; n < 60; n++) {
    await liveThrough(store, `closed-${n}`);
    if (n % 6 === 0) await store.saveRuns([change(`open-${n}`, 1, { unique: [`name:${n}`] })]);
    if (n % 12 === 5) await store.saveRuns([change(`closed-${n - 3}`, 4, { closed: true, text: "judged" })]);
    if (n % 4 === 0) await store.documents("settings").put(setting(`s${n}`));
    if (n % 8 === 7) await store.documents("settings").remove(`s${n - 7}`);
    if (n % 5 === 2) earlier.push(await store.whileStill(async () => copyOf(root)));
    if (n === 20 || n === 45) {
      await store.close();
      store = await openAt(root, tuning);
    }
  }
  const contents = await contentsOf(store);
  const crash = await store.whileStill(async () => copyOf(root));
  await store.close();
  return { stops: { clean: root, crash }, earlier, contents };
}
