import fs from "node:fs/promises";
import { unlessMissing } from "./missing.ts";
import { bytesOf, type RawPath, raw } from "./raw-path.ts";

/** Lets the owner read every file below `folder`, and change every folder. No link is followed. */
export function grantAccess(folder: string): Promise<void> {
  return grant(raw(folder));
}

// A removal that has failed may still be deleting other entries.
async function grant(file: RawPath): Promise<void> {
  const stats = await unlessMissing(fs.lstat(bytesOf(file)));
  if (!stats || stats.isSymbolicLink()) return;
  const needed = stats.isDirectory() ? 0o700 : 0o400;
  if ((stats.mode & needed) !== needed) await unlessMissing(fs.chmod(bytesOf(file), stats.mode | needed));
  if (!stats.isDirectory()) return;
  for (const name of (await unlessMissing(fs.readdir(bytesOf(file), "latin1"))) ?? [])
    await grant(`${file}/${name}`);
}
