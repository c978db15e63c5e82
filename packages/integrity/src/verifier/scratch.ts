import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { errnoOf } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { type Lock, tryLockFolder } from "@warden/locking";
import { isEnvironmental } from "@warden/store/internals";
import { handOver, tagOf } from "../files.ts";

/** Gives `use` a private folder in the data directory or, if that is full or read-only, in the temporary one. */
export async function withScratch<Result>(
  dataDir: DataDir,
  use: (scratch: string) => Promise<Result>,
): Promise<Result> {
  const [near, far] = prefixesOf(dataDir);
  try {
    return await withFolder(dataDir, near, use);
  } catch (error) {
    if (!isEnvironmental(error)) throw error;
    return withFolder(dataDir, far, use);
  }
}

/** A scratch folder is locked while it is in use, so one that is not was left by a crash. */
export function removeAbandonedScratch(dataDir: DataDir): void {
  for (const prefix of prefixesOf(dataDir)) {
    const parent = path.dirname(prefix);
    unlessOutOfReach(() => {
      for (const name of fs.readdirSync(parent)) {
        if (name.startsWith(path.basename(prefix)))
          unlessOutOfReach(() => removeIfFree(path.join(parent, name)));
      }
    });
  }
}

function prefixesOf(dataDir: DataDir): [string, string] {
  return [path.join(dataDir.root, ".verify-"), path.join(os.tmpdir(), `warden-verify-${tagOf(dataDir)}-`)];
}

async function withFolder<Result>(
  dataDir: DataDir,
  prefix: string,
  use: (scratch: string) => Promise<Result>,
): Promise<Result> {
  const { folder, lock } = claimFolder(prefix);
  try {
    handOver(dataDir, folder);
    return await use(folder);
  } finally {
    await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 3 }).finally(lock.release);
  }
}

// Another verification may take the new folder for abandoned in the instant before it is locked.
function claimFolder(prefix: string): { folder: string; lock: Lock } {
  for (;;) {
    const folder = fs.mkdtempSync(prefix);
    try {
      const lock = tryLockFolder(folder, "exclusive");
      if (lock && fs.existsSync(folder)) return { folder, lock };
      lock?.release();
    } catch (error) {
      if (errnoOf(error) !== "ENOENT") throw error;
    }
  }
}

function removeIfFree(folder: string): void {
  if (!fs.lstatSync(folder).isDirectory()) return;
  const lock = tryLockFolder(folder, "exclusive");
  try {
    if (lock) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } finally {
    lock?.release();
  }
}

// What is gone already, or belongs to someone else, is no reason to stop verifying.
function unlessOutOfReach(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!errnoOf(error)) throw error;
  }
}
