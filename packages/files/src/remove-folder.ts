import fs from "node:fs/promises";
import path from "node:path";
import { errnoOf } from "@warden/protocol";
import { unlessMissing } from "./missing.ts";

/** Also what was made read-only. No link is followed. */
export async function removeFolder(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    await fs.rm(folder, options);
  } catch (error) {
    if (errnoOf(error) !== "EACCES" && errnoOf(error) !== "EPERM") throw error;
    await makeWritable(folder);
    await fs.rm(folder, options);
  }
}

// The failed removal may still be deleting other entries.
async function makeWritable(dir: string): Promise<void> {
  await unlessMissing(fs.chmod(dir, 0o700));
  for (const entry of (await unlessMissing(fs.readdir(dir, { withFileTypes: true }))) ?? []) {
    if (entry.isDirectory()) await makeWritable(path.join(dir, entry.name));
  }
}
