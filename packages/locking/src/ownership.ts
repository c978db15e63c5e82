import fs from "node:fs";
import os from "node:os";
import { errnoOf, toWardenError, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { appendAudit } from "./audit.ts";
import { assertLocalFilesystem } from "./filesystem.ts";
import { type Lock, lockOn, tryFlock, unlock } from "./flock.ts";
import { openPrivateFile } from "./private-file.ts";

/** `pid` and `action` are null where the owner could not record them, as on a full disk. */
export type Owner = { held: false } | { held: true; pid: number | null; action: string | null };

const LOOK_LIMIT_MS = 10_000;
const IDENTITY_BYTES = 256;

/** Makes this process the store's one owner, creating the data directory if need be. */
export function acquireOwnership(dataDir: DataDir, purpose: { action: string }): Lock {
  assertLocalFilesystem(dataDir.root);
  const fd = openLockFile(dataDir);
  try {
    if (!lockPastOnlookers(fd)) {
      const { pid } = readIdentity(fd);
      appendAudit(dataDir, { action: purpose.action, outcome: "refused_owned", owner_pid: pid });
      throw ownedError(dataDir, pid);
    }
  } catch (error) {
    fs.closeSync(fd);
    throw error;
  }
  recordIdentity(fd, purpose.action);
  return lockOn(fd);
}

/** Asks the kernel, so a pid left in the file by a dead owner means nothing. Creates no file. */
export function findOwner(dataDir: DataDir): Owner {
  let fd: number;
  try {
    fd = fs.openSync(dataDir.lock, "r");
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return { held: false };
    throw toWardenError(error);
  }
  try {
    return tryFlock(fd, "shared") ? { held: false } : { held: true, ...readIdentity(fd) };
  } finally {
    fs.closeSync(fd);
  }
}

export function ownedError(dataDir: DataDir, pid: number | null): WardenError {
  return new WardenError(
    "store_owned",
    `the store ${dataDir.store} is owned by another warden process (pid ${pid ?? "unknown"}, lock file ${dataDir.lock})`,
    "stop that daemon with `warden daemon stop`, or let that repair finish; do not delete the lock file",
  );
}

function openLockFile(dataDir: DataDir): number {
  try {
    fs.mkdirSync(dataDir.root, { recursive: true, mode: 0o700 });
    return openPrivateFile(dataDir.lock, fs.constants.O_RDWR);
  } catch (error) {
    throw toWardenError(error);
  }
}

// `findOwner` holds the lock shared for an instant. Only an owner holds it exclusively.
function lockPastOnlookers(fd: number): boolean {
  const deadline = Date.now() + LOOK_LIMIT_MS;
  while (!tryFlock(fd, "exclusive")) {
    if (!tryFlock(fd, "shared")) return false;
    unlock(fd);
    if (Date.now() > deadline) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 4);
  }
  return true;
}

// Written in place at a fixed size: that needs no new block, so it usually works on a full disk too.
function recordIdentity(fd: number, action: string): void {
  const identity = { pid: process.pid, action, host: os.hostname(), since: new Date().toISOString() };
  try {
    fs.ftruncateSync(fd, fs.writeSync(fd, `${JSON.stringify(identity).padEnd(IDENTITY_BYTES - 1)}\n`, 0));
  } catch {
    // No pid is better than the last owner's, which may be an unrelated process by now.
    if (fs.fstatSync(fd).size > 0) fs.ftruncateSync(fd, 0);
  }
}

function readIdentity(fd: number): { pid: number | null; action: string | null } {
  try {
    const { pid, action } = JSON.parse(fs.readFileSync(fd, "utf8"));
    if (Number.isInteger(pid) && pid > 0) return { pid, action: String(action) };
  } catch {
    // The owner has not written it yet, or could not.
  }
  return { pid: null, action: null };
}
