import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { acquireOwnership } from "@warden/locking";
import { openAt } from "@warden/store/testing";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { commandFor, repairStore, verifyStore } from "../src/index.ts";
import { run, useScripts } from "./support/scripts.ts";
import {
  contentsAt,
  copyOf,
  editLine,
  filesIn,
  fingerprint,
  remove,
  restore,
  segmentsIn,
  sha256,
  spoil,
  usedStore,
  withStore,
} from "./support/stores.ts";

const scripts = useScripts("repair");
const NOBODY = 65534;
const outcomesIn = ({ auditLog }) =>
  fs
    .readFileSync(auditLog, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).outcome);
const backupsIn = ({ root }) => fs.readdirSync(root).filter((name) => name.includes("repair-backup"));

async function damagedStore() {
  const store = await usedStore();
  editLine(store.at("closed"), "c3", 3, spoil);
  return { ...store, options: { dataDir: store.dataDir, verifier: scripts.verifier } };
}

test("salvage is opt-in, backs up only what it changes, and keeps the evidence", async () => {
  const { dataDir, at, options } = await damagedStore();
  const [before, closed] = [fingerprint(dataDir.store), fingerprint(at("closed"))];
  const { findings } = await repairStore({ ...options, dryRun: true, salvage: true });
  expect(commandFor(findings[0], { dataDir: "/my data" })).toBe(
    "warden inspect repair agents --data-dir '/my data' --salvage",
  );
  expect(await repairStore(options)).toMatchObject({ healthy: false, blocked: 1, backup_dir: null });
  expect(fingerprint(dataDir.store)).toEqual(before);

  const report = await repairStore({ ...options, salvage: true, backupDir: path.join(scratchDir(), "new") });
  expect(report.collections.filter(({ status }) => status !== "unchanged")).toEqual([
    { name: "closed", status: "repaired" },
  ]);
  expect(fs.readdirSync(path.join(report.backup_dir, "agents-db"))).toEqual(["closed", "store.json"]);
  expect(fingerprint(path.join(report.backup_dir, "agents-db/closed"))).toEqual(closed);
  expect(JSON.parse(fs.readFileSync(path.join(report.backup_dir, "repair-report.json"), "utf8"))).toEqual(
    report,
  );
  const quarantine = at("closed/quarantine", fs.readdirSync(at("closed/quarantine"))[0]);
  const { files } = JSON.parse(fs.readFileSync(path.join(quarantine, "MANIFEST.json"), "utf8"));
  expect(Object.fromEntries(files.map(({ file, sha256 }) => [file, sha256]))).toEqual(closed);
  for (const { file, sha256: hash } of files) expect(sha256(path.join(quarantine, file))).toBe(hash);

  expect((await repairStore({ ...options, salvage: true })).backup_dir).toBeNull();
  expect(outcomesIn(dataDir)).toEqual(["dry_run", "repair", "repair", "repair"]);
});

test("rebuilding an index edits no segment, but for trimming a torn tail", async () => {
  const { dataDir, at, contents } = await usedStore();
  const segments = segmentsIn(at("closed")).map(sha256);
  fs.appendFileSync(segmentsIn(at("closed")).at(-1), '{"seq":9,"id":"c');
  remove(at("closed/index"));
  expect((await repairStore({ dataDir, verifier: scripts.verifier })).healthy).toBe(true);
  expect(segmentsIn(at("closed")).map(sha256)).toEqual(segments);
  expect(await contentsAt(dataDir)).toEqual(contents);
});

test("a repair that is killed at any step is finished by the same command, with its first backup", async () => {
  const { dataDir, at, contents, options } = await damagedStore();
  remove(at("settings/index"));
  const [start, damaged] = [copyOf(dataDir.root), fingerprint(at("closed"))];

  // A kill leaves the files as they are, so one repair yields what each of its steps would leave.
  const steps = [];
  const onProgress = ({ step }) =>
    step !== "verify" && steps.push({ step, files: step === "rebuild" ? null : copyOf(dataDir.root) });
  await repairStore({ ...options, salvage: true, onProgress });

  let resumed = 0;
  for (const [nth, { step, files }] of steps.entries()) {
    // The kill is real at the first step of each kind, and wherever it leaves a child that is still writing.
    const isReal = !files || steps.findIndex((each) => each.step === step) === nth;
    restore(isReal ? start : files, dataDir.root);
    if (isReal) {
      const job = { root: dataDir.root, verifier: scripts.verifier, dieAt: nth + 1 };
      expect((await run(scripts.repair, JSON.stringify(job))).signal).toBe("SIGKILL");
    }
    const unfinished = fs.existsSync(dataDir.repairJournal);
    if (unfinished) await expect(openAt(dataDir.root)).rejects.toThrow("finish it");
    if (unfinished && resumed++ === 0) {
      const { findings } = await verifyStore(options);
      const interruption = findings.find(({ code }) => code === "repair_unfinished");
      expect(commandFor(interruption, { findings })).toBe("warden inspect repair agents --salvage");
    }
    const report = await repairStore({ ...options, salvage: true });
    expect(report, `step ${nth + 1}, ${step}`).toMatchObject({
      healthy: true,
      resumed: unfinished,
      recovered: ["c3"],
      lost: [],
    });
    if (unfinished) expect(backupsIn(dataDir)).toEqual([path.basename(report.backup_dir)]);
    expect(fingerprint(path.join(report.backup_dir, "agents-db/closed"))).toEqual(damaged);
    expect(filesIn(dataDir.root).filter((name) => /\.tmp|\.partial|\.verify-|journal/.test(name))).toEqual(
      [],
    );
    expect(await contentsAt(dataDir)).toEqual(contents);
  }
  expect(resumed).toBeGreaterThan(12);
});

test("a backup that differs from the original stops the repair with nothing changed", async () => {
  const { dataDir, options } = await damagedStore();
  const before = fingerprint(dataDir.store);
  const onProgress = ({ step, collection }) => {
    if (step !== "compare" || collection !== "closed") return;
    fs.appendFileSync(path.join(dataDir.root, backupsIn(dataDir)[0], "agents-db/closed/meta.json"), " ");
  };
  await expect(repairStore({ ...options, salvage: true, onProgress })).rejects.toThrow("another SHA-256");
  expect([fingerprint(dataDir.store), backupsIn(dataDir)]).toEqual([before, []]);
});

test("a backup inside the store is refused, also through a link to what is not there yet", async () => {
  const { dataDir, at, options } = await damagedStore();
  fs.symlinkSync(at("later"), path.join(dataDir.root, "link"));
  for (const backupDir of [dataDir.store, at("closed/b"), path.join(dataDir.root, "link/b"), dataDir.token]) {
    await expect(repairStore({ ...options, backupDir })).rejects.toMatchObject({ code: "bad_input" });
  }
});

test("an owned store is refused, even if the lock file is gone", async () => {
  const { dataDir } = await usedStore();
  const refused = () =>
    expect(repairStore({ dataDir, verifier: scripts.verifier, dryRun: true })).rejects.toMatchObject({
      code: "store_owned",
    });
  const lock = acquireOwnership(dataDir, { action: "daemon_start" });
  await refused();
  remove(dataDir.lock);
  await withStore(dataDir, refused);
  lock.release();
  expect(outcomesIn(dataDir)).toEqual(["refused_owned", "refused_owned"]);
});

test("another user is denied", async () => {
  const { dataDir } = await damagedStore();
  const before = fingerprint(dataDir.store);
  const { stdout, stderr } = await run(
    scripts.repair,
    JSON.stringify({ root: dataDir.root, uid: NOBODY - 1 }),
  );
  expect(JSON.parse(stdout)).toMatchObject({ code: "forbidden", error: expect.stringContaining("denied") });
  expect(JSON.parse(stderr || fs.readFileSync(dataDir.auditLog, "utf8"))).toMatchObject({
    outcome: "denied",
  });
  expect(fingerprint(dataDir.store)).toEqual(before);
});

test("all that a repair writes is private, and belongs to the directory's owner even if root does it", async () => {
  const { dataDir, at, options } = await damagedStore();
  const owner = process.getuid() || NOBODY;
  execFileSync("chown", ["-R", String(owner), dataDir.root]);
  const { backup_dir } = await repairStore({ ...options, salvage: true });
  const find = (...args) => execFileSync("find", args, { encoding: "utf8" });
  expect(find(dataDir.root, "!", "-uid", String(owner))).toBe("");
  expect(find(backup_dir, at("closed"), "!", "-perm", "700", "!", "-perm", "600")).toBe("");
});

test("the runbook's roll-back restores the store byte for byte", async () => {
  const { dataDir, options } = await damagedStore();
  const before = fingerprint(dataDir.store);
  const { backup_dir } = await repairStore({ ...options, salvage: true });
  const runbook = fs.readFileSync(
    path.join(import.meta.dirname, "../../../docs/reference/operations/repair.md"),
    "utf8",
  );
  const [, script] = /## 8\. Roll back.*?```sh\n(.*?)```/s.exec(runbook);
  execFileSync("sh", ["-ec", script], {
    env: { PATH: process.env.PATH, DATA: dataDir.root, BACKUP: backup_dir },
  });
  expect(fingerprint(dataDir.store)).toEqual(before);
});
