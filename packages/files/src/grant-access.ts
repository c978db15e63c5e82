import fs from "node:fs/promises";
import { errnoOf } from "@warden/base";
import { unlessMissing } from "./missing.ts";
import { bytesOf, type RawPath, raw } from "./raw-path.ts";

/** Lets the owner read every file below `folder` that a path can name, and change every folder. No link is followed. */
export function grantAccess(folder: string): Promise<void> {
  return grant(raw(folder));
}

async function grant(file: RawPath): Promise<void> {
  const stats = await unlessMissing(fs.lstat(bytesOf(file))).catch((error: unknown) => {
    if (errnoOf(error) !== "ENAMETOOLONG") throw error;
  });
  if (!stats || stats.isSymbolicLink()) return;
  const needed = stats.isDirectory() ? 0o700 : 0o400;
  if ((stats.mode & needed) !== needed) await unlessMissing(fs.chmod(bytesOf(file), stats.mode | needed));
  if (!stats.isDirectory()) return;
  for (const name of (await unlessMissing(fs.readdir(bytesOf(file), "latin1"))) ?? [])
    await grant(`${file}/${name}`);
}
