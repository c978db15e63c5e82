import fs from "node:fs";
import { isWardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { acquireOwnership, appendAudit, type Lock, lockStoreFolder } from "@warden/locking";
import type { RepairReport, VerifyReport } from "@warden/protocol";
import { inspectStore, toStoreError } from "@warden/store/internals";
import { handOver } from "../files.ts";
import { type VerifyOptions, verifyLocked } from "../verify-store.ts";
import { assertMayRepair, backupParentOf, REPAIR_ACTION } from "./access.ts";
import type { Permissions } from "./decide.ts";
import { repair } from "./repair.ts";

export interface RepairOptions extends VerifyOptions, Permissions {
  dryRun?: boolean;
  /** Where `repair-backup-<UTC>` goes. By default, the data directory. */
  backupDir?: string;
}

/** The offline repair, from the check of the user to the saved report. A dry run only verifies. */
export function repairStore(options: RepairOptions & { dryRun: true }): Promise<VerifyReport>;
export function repairStore(options: RepairOptions & { dryRun?: false }): Promise<RepairReport>;
export function repairStore(options: RepairOptions): Promise<VerifyReport | RepairReport>;
export async function repairStore(options: RepairOptions): Promise<VerifyReport | RepairReport> {
  const { dataDir, dryRun, salvage = false } = options;
  const locks: Lock[] = [];
  try {
    assertMayRepair(dataDir);
    const backupParent = backupParentOf(dataDir, options.backupDir);
    locks.push(acquireOwnership(dataDir, { action: REPAIR_ACTION }));
    if (salvage && !dryRun) makeFolderIfMissing(dataDir);
    if (fs.existsSync(dataDir.store)) locks.push(await lockFolder(dataDir));
    appendAudit(dataDir, { action: REPAIR_ACTION, outcome: dryRun ? "dry_run" : "repair", salvage });
    return await (dryRun ? verifyLocked(options) : repair(options, backupParent));
  } catch (error) {
    throw toStoreError(error);
  } finally {
    for (const lock of locks.reverse()) lock.release();
  }
}

// An empty folder still counts as a missing store, but it can be locked.
function makeFolderIfMissing(dataDir: DataDir): void {
  if (fs.existsSync(dataDir.store) || inspectStore(dataDir).kind !== "missing") return;
  fs.mkdirSync(dataDir.store, { mode: 0o700 });
  handOver(dataDir, dataDir.store);
}

async function lockFolder(dataDir: DataDir): Promise<Lock> {
  try {
    return await lockStoreFolder(dataDir, "exclusive");
  } catch (error) {
    if (isWardenError(error, "store_owned"))
      appendAudit(dataDir, { action: REPAIR_ACTION, outcome: "refused_owned" });
    throw error;
  }
}
