import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import { promisify } from "node:util";
import { errnoOf } from "@warden/base";
import { unlessMissing } from "./missing.ts";
import { bytesOf, type RawPath, raw } from "./raw-path.ts";

const CURABLE = new Set<unknown>(["EACCES", "EPERM", "ENAMETOOLONG"]);
/** How far a folder's path may go beyond the top before the folder is moved up. */
const MAX_DEPTH_BYTES = 200;

/** Also what was made read-only, or lies deeper than a path can name. No link is followed. */
export async function removeFolder(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    await fs.rm(folder, options);
  } catch (error) {
    if (!CURABLE.has(errnoOf(error))) throw error;
    await makeRemovable(raw(folder), raw(folder));
    await fs.rm(folder, options);
  }
}

/** `rm` is several times faster than Node on many files. Whatever it leaves, `removeFolder` removes or explains. */
export async function removeLargeFolder(folder: string): Promise<void> {
  await promisify(execFile)("rm", ["-rf", "--", folder]).catch(() => removeFolder(folder));
}

// The removal that has failed may still be deleting other entries.
async function makeRemovable(top: RawPath, folder: RawPath): Promise<void> {
  if (!(await unlessMissing(fs.lstat(bytesOf(folder))))?.isDirectory()) return;
  await unlessMissing(fs.chmod(bytesOf(folder), 0o700));
  const place = folder.length - top.length > MAX_DEPTH_BYTES ? `${top}/${randomUUID()}` : folder;
  if (place !== folder) await unlessMissing(fs.rename(bytesOf(folder), bytesOf(place)));
  for (const name of (await unlessMissing(fs.readdir(bytesOf(place), "latin1"))) ?? [])
    await makeRemovable(top, `${place}/${name}`);
}
