import fs from "node:fs/promises";
import path from "node:path";
import { badInput, isWardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { assertMayRepair, backupParentOf, REPAIR_ACTION } from "@warden/integrity";
import { acquireOwnership, appendAudit } from "@warden/locking";
import type { RepairInput, RepairReport } from "@warden/protocol";
import { Database, repairPostgres } from "@warden/store/postgres";

const TABLES = ["records", "terms", "feed", "store"];

/** `inspect repair agents` for a store in Postgres, with the same locks, audit and report. */
export async function repairInPostgres(
  url: string,
  dataDir: DataDir,
  { backupDir, salvage = false, keep }: RepairInput,
  dryRun: boolean,
): Promise<RepairReport> {
  assertMayRepair(dataDir);
  if (Object.keys(keep).length > 0) {
    throw badInput("a store in Postgres has no conflicts to choose from", "leave out --keep");
  }
  const stamp = new Date().toISOString().replace(/[-:]/g, "");
  const backup = path.join(backupParentOf(dataDir, backupDir), `repair-backup-${stamp}`);
  let hasBackup = false;
  async function save(name: string, content: object): Promise<void> {
    await fs.mkdir(backup, { recursive: true });
    await fs.writeFile(path.join(backup, name), `${JSON.stringify(content, null, 2)}\n`, { flush: true });
    hasBackup = true;
  }

  const ownership = acquireOwnership(dataDir, { action: REPAIR_ACTION });
  try {
    appendAudit(dataDir, { action: REPAIR_ACTION, outcome: dryRun ? "dry_run" : "repair", salvage });
    const backUp = (rows: object): Promise<void> => save("removed-rows.json", rows);
    const { found, remaining, lost } = await repairPostgres(new Database(url, dataDir), {
      dryRun,
      salvage,
      backUp,
    });
    const collections = TABLES.map((name): RepairReport["collections"][number] => {
      const isIn = ({ file }: { file: string | null }): boolean => file === `warden.${name}`;
      return { name, status: remaining.some(isIn) ? "blocked" : found.some(isIn) ? "repaired" : "unchanged" };
    });
    const report: RepairReport = {
      healthy: remaining.length === 0,
      backup_dir: hasBackup ? backup : null,
      resumed: false,
      rewrote_manifest: false,
      blocked: collections.filter(({ status }) => status === "blocked").length,
      conflicts: [],
      recovered: [],
      lost,
      unconfirmed: [],
      collections,
      findings: remaining,
    };
    if (hasBackup) await save("repair-report.json", report);
    return report;
  } catch (error) {
    if (isWardenError(error, "store_owned"))
      appendAudit(dataDir, { action: REPAIR_ACTION, outcome: "refused_owned" });
    throw error;
  } finally {
    ownership.release();
  }
}
