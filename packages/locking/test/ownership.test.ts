import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { locateDataDir } from "@warden/base/data-dir";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { acquireOwnership, appendAudit, findOwner, lockStoreFolder } from "../src/index.ts";

const DAEMON = { action: "daemon_start" };
const newDataDir = () => locateDataDir(path.join(scratchDir(), "data"));

async function otherProcess(dataDir, code) {
  const prelude = `const { flockSync } = require("fs-ext"), fd = fs.openSync(process.argv[1], "r");`;
  const child = spawn(process.execPath, ["-e", prelude + code, dataDir.lock], { cwd: import.meta.dirname });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return child;
}

test("a second owner is refused, and the refusal is audited", () => {
  const dataDir = newDataDir();
  const lock = acquireOwnership(dataDir, DAEMON);
  expect(findOwner(dataDir)).toEqual({ held: true, pid: process.pid, action: "daemon_start" });
  expect(() => acquireOwnership(dataDir, DAEMON)).toThrow(
    expect.objectContaining({
      code: "store_owned",
      message: `the store ${dataDir.store} is owned by another warden process (pid ${process.pid}, lock file ${dataDir.lock})`,
      nextStep: expect.stringMatching(/stop that daemon.*do not delete the lock file/),
    }),
  );
  expect(JSON.parse(fs.readFileSync(dataDir.auditLog, "utf8"))).toMatchObject({
    audit: true,
    action: "daemon_start",
    outcome: "refused_owned",
    data_dir: dataDir.root,
    uid: process.getuid(),
  });
  lock.release();
  expect(findOwner(dataDir)).toEqual({ held: false });
  const modes = [dataDir.root, dataDir.lock, dataDir.auditLog].map((file) => fs.statSync(file).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test("a killed owner blocks nothing, though the recorded pid is a live process", async () => {
  const dataDir = newDataDir();
  acquireOwnership(dataDir, DAEMON).release();
  const owner = await otherProcess(dataDir, `flockSync(fd, "ex"); console.log(); process.stdin.resume();`);
  expect(() => acquireOwnership(dataDir, DAEMON)).toThrow("owned by another warden process");
  owner.kill("SIGKILL");
  await once(owner, "close");
  expect(findOwner(dataDir)).toEqual({ held: false });
  acquireOwnership(dataDir, DAEMON).release();
});

test("someone who is only looking does not make a start fail", async () => {
  const dataDir = newDataDir();
  acquireOwnership(dataDir, DAEMON).release();
  await otherProcess(dataDir, `flockSync(fd, "sh"); console.log(); setTimeout(() => {}, 200);`);
  const lock = acquireOwnership(dataDir, DAEMON);
  expect(findOwner(dataDir).pid).toBe(process.pid);
  lock.release();
});

test("a writer of the store's folder waits for a verification, and refuses everyone", async () => {
  const dataDir = newDataDir();
  fs.mkdirSync(dataDir.store, { recursive: true });
  const reader = await lockStoreFolder(dataDir, "shared");
  const waiting = lockStoreFolder(dataDir, "exclusive");
  reader.release();
  const writer = await waiting;
  for (const mode of ["shared", "exclusive"]) {
    await expect(lockStoreFolder(dataDir, mode)).rejects.toMatchObject({ code: "store_owned" });
  }
  writer.release();
});

test("an audit line that cannot be written goes to stderr", () => {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  appendAudit(newDataDir(), { action: "repair_agents", outcome: "denied" });
  expect(JSON.parse(stderr.mock.calls[0][0])).toMatchObject({ audit: true, outcome: "denied" });
});
