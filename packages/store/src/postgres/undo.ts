import fs from "node:fs/promises";
import { messageOf, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { realDisk, replaceFile } from "../disk.ts";
import { readSmallFile, seal, unseal } from "../format/sealed.ts";
import type { Delta } from "./apply.ts";

// When the connection breaks during a write, Postgres may or may not have committed it. The caller hears that it
// failed, and acts on that. So the way to take it back goes into the data directory first, for the next session.

interface Refusal {
  write: string;
  undo: Delta;
}

/** Gives the error for the caller. */
export async function noteRefusal(dataDir: DataDir, refusal: Refusal, error: unknown): Promise<unknown> {
  try {
    await replaceFile(realDisk, dataDir.refusedWrite, `${seal(refusal)}\n`);
    return error;
  } catch (failure) {
    return new WardenError(
      "store_unavailable",
      `${messageOf(error)}; the change may have been stored, and cannot be taken back: ${messageOf(failure)}`,
      "once the store is back, see whether it was made before you repeat it",
    );
  }
}

/** A write is taken back only while it is the store's last: another owner may have built on it. */
export async function settleRefusal(
  dataDir: DataDir,
  lastWrite: string | null,
  apply: (undo: Delta) => Promise<void>,
): Promise<void> {
  const refusal = unseal<Refusal>(readSmallFile(dataDir.refusedWrite));
  if (refusal && refusal.write === lastWrite) await apply(refusal.undo);
  await fs.rm(dataDir.refusedWrite, { force: true });
}
