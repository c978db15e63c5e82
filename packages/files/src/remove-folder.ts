import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import { promisify } from "node:util";
import { errnoOf } from "@warden/base";
import { grantAccess } from "./grant-access.ts";

/** Also what was made read-only. No link is followed. */
export async function removeFolder(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    await fs.rm(folder, options);
  } catch (error) {
    if (errnoOf(error) !== "EACCES" && errnoOf(error) !== "EPERM") throw error;
    await grantAccess(folder);
    await fs.rm(folder, options);
  }
}

/** `rm` is several times faster than Node on many files. Whatever it leaves, `removeFolder` removes or explains. */
export async function removeLargeFolder(folder: string): Promise<void> {
  await promisify(execFile)("rm", ["-rf", "--", folder]).catch(() => removeFolder(folder));
}
