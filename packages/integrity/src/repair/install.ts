import fs from "node:fs";
import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import {
  INDEX_FOLDER,
  listSegments,
  META_FILE,
  realDisk,
  replaceFile,
  segmentName,
  trimLog,
} from "@warden/store/internals";
import { handOver, listTree, sha256Of } from "../files.ts";
import type { OnProgress } from "../progress.ts";
import { REJECTED_FILE } from "../salvage/stage.ts";
import type { Installation } from "./journal.ts";

export const QUARANTINE_FOLDER = "quarantine";
const MANIFEST = "MANIFEST.json";

/**
 * Moves a collection's new files in, and the old ones to quarantine. It may be repeated after a crash.
 * The new segment comes first and the old ones leave last, so every record is in place throughout.
 */
export async function install(dataDir: DataDir, step: Installation, onProgress?: OnProgress): Promise<void> {
  const folder = path.join(dataDir.store, step.name);
  const staging = path.join(folder, step.staging);
  const quarantine = path.join(folder, QUARANTINE_FOLDER, step.quarantine);
  const move = async (name: string, from: string, to: string): Promise<void> => {
    if (!fs.existsSync(path.join(from, name))) return;
    onProgress?.({ step: "install", collection: step.name });
    fs.renameSync(path.join(from, name), path.join(to, name));
    for (const changed of [to, from]) await realDisk.syncFolder(changed);
  };
  // A file that has taken the place of the quarantine's folder is in the backup.
  if (fs.statSync(path.dirname(quarantine), { throwIfNoEntry: false })?.isFile())
    fs.rmSync(path.dirname(quarantine));
  fs.mkdirSync(quarantine, { recursive: true, mode: 0o700 });
  for (const parent of [path.dirname(quarantine), folder]) await realDisk.syncFolder(parent);
  handOver(dataDir, folder);

  await move(REJECTED_FILE, staging, quarantine);
  if (step.newSegment !== null) await move(segmentName(step.newSegment), staging, folder);
  else if (step.tornAt) await trimLog(realDisk, folder, step.tornAt);
  for (const name of [INDEX_FOLDER, META_FILE]) {
    if (!fs.existsSync(path.join(staging, name))) continue;
    await move(name, folder, quarantine);
    await move(name, staging, folder);
  }
  const segments = listSegments(folder);
  for (const old of segments.slice(0, Math.max(0, segments.indexOf(step.newSegment ?? 0)))) {
    await move(segmentName(old), folder, quarantine);
  }
  await writeHashes(quarantine);
  fs.rmSync(staging, { recursive: true, force: true });
  handOver(dataDir, folder);
}

async function writeHashes(quarantine: string): Promise<void> {
  const files = [];
  for (const { name, stats } of listTree(quarantine)) {
    if (!stats.isFile() || name.startsWith(MANIFEST)) continue;
    files.push({ file: name, bytes: stats.size, sha256: await sha256Of(path.join(quarantine, name)) });
  }
  await replaceFile(realDisk, path.join(quarantine, MANIFEST), `${JSON.stringify({ files }, null, 2)}\n`);
}
