import { setTimeout as sleep } from "node:timers/promises";
import type { DataDir } from "@warden/base/data-dir";
import { type Lock, tryLockFolder } from "./flock.ts";
import { findOwner, ownedError } from "./ownership.ts";

/**
 * The lock on `agents-db` itself, which still holds if someone deletes the lock file.
 * Verification takes it shared. A writer waits for verifications to end, and is refused by another writer.
 */
export async function lockStoreFolder(dataDir: DataDir, mode: "shared" | "exclusive"): Promise<Lock> {
  for (;;) {
    const lock = tryLockFolder(dataDir.store, mode);
    if (lock) return lock;
    const besideReaders = tryLockFolder(dataDir.store, "shared");
    if (!besideReaders) {
      const owner = findOwner(dataDir);
      throw ownedError(dataDir, owner.held && owner.pid !== process.pid ? owner.pid : null);
    }
    besideReaders.release();
    await sleep(25);
  }
}
