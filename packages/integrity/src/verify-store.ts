import fs from "node:fs";
import type { DataDir } from "@warden/base/data-dir";
import { lockStoreFolder } from "@warden/locking";
import type { VerifyReport } from "@warden/protocol";
import { inspectStore, storeFindings, toStoreError } from "@warden/store/internals";
import type { OnProgress } from "./progress.ts";
import { reportOf } from "./report.ts";
import { examineStore } from "./verifier/examine-store.ts";
import { removeAbandonedScratch } from "./verifier/scratch.ts";

export interface VerifyOptions {
  dataDir: DataDir;
  /** The command of a script that calls `verifierMain`. */
  verifier: string[];
  onProgress?: OnProgress;
}

/**
 * Checks every byte of a store that is not open, and changes none.
 * Throws where it cannot tell: `store_format`, `store_owned`, `disk_full` or `store_unavailable`.
 */
export async function verifyStore(options: VerifyOptions): Promise<VerifyReport> {
  const { dataDir } = options;
  try {
    const lock = fs.existsSync(dataDir.store) ? await lockStoreFolder(dataDir, "shared") : null;
    try {
      return await verifyLocked(options);
    } finally {
      lock?.release();
    }
  } catch (error) {
    throw toStoreError(error);
  }
}

export async function verifyLocked(options: VerifyOptions): Promise<VerifyReport> {
  const state = inspectStore(options.dataDir);
  removeAbandonedScratch(options.dataDir);
  const verdicts = state.kind === "present" ? await examineStore(options, state) : [];
  return reportOf([
    ...storeFindings(options.dataDir, state),
    ...verdicts.flatMap(({ findings }) => findings),
  ]);
}
