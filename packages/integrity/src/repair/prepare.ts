import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import { isFolder, listSegments, realDisk, type StoreState } from "@warden/store/internals";
import { handOver, listFolder } from "../files.ts";
import { examineStore } from "../verifier/examine-store.ts";
import type { VerifyOptions } from "../verify-store.ts";
import { QUARANTINE_FOLDER } from "./install.ts";
import type { Installation } from "./journal.ts";

/** Builds the new files of these collections beside the old ones. If that fails, nothing is left of it. */
export async function prepareCollections(
  options: VerifyOptions & { keep?: Record<string, string> },
  state: StoreState,
  collections: string[],
  backup: string,
): Promise<Installation[]> {
  if (collections.length === 0) return [];
  const { dataDir } = options;
  const folderOf = (name: string): string => path.join(dataDir.store, name);
  const absent = collections.map(folderOf).filter((folder) => !isFolder(folder));
  // A name of its own, since the child of a repair that was killed may still be writing.
  const subfolder = `repair-${randomBytes(4).toString("hex")}.tmp`;
  // What has taken a folder's place is in the backup. It goes for good only once that is sure to stay.
  const usurpers = absent.filter((folder) => fs.lstatSync(folder, { throwIfNoEntry: false }));
  for (const file of usurpers) fs.renameSync(file, `${file}.tmp`);
  try {
    removeStaging(dataDir, collections);
    for (const folder of absent) fs.mkdirSync(folder, { mode: 0o700 });
    for (const folder of absent) handOver(dataDir, folder);
    const verdicts = await examineStore(options, state, {
      keep: options.keep,
      stage: { collections, subfolder },
    });
    for (const folder of [...collections.map(folderOf), dataDir.store]) await realDisk.syncFolder(folder);
    for (const file of usurpers) fs.rmSync(`${file}.tmp`);
    return verdicts
      .filter(({ name }) => collections.includes(name))
      .map(({ name, tornAt, recovered, lost, unconfirmed }) => ({
        name,
        staging: subfolder,
        quarantine: unusedName(path.join(folderOf(name), QUARANTINE_FOLDER), backup),
        newSegment: listSegments(path.join(folderOf(name), subfolder))[0] ?? null,
        tornAt,
        recovered,
        lost,
        unconfirmed,
      }));
  } catch (error) {
    removeStaging(dataDir, collections);
    for (const folder of absent) fs.rmSync(folder, { recursive: true, force: true });
    for (const file of usurpers) fs.renameSync(`${file}.tmp`, file);
    throw error;
  }
}

function removeStaging(dataDir: DataDir, collections: string[]): void {
  for (const folder of collections.map((name) => path.join(dataDir.store, name))) {
    for (const name of listFolder(folder).filter((each) => /^repair-\w+\.tmp$/.test(each))) {
      fs.rmSync(path.join(folder, name), { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

function unusedName(quarantines: string, backup: string): string {
  const name = path.basename(backup).replace("-backup", "");
  const taken = listFolder(quarantines);
  let unused = name;
  for (let nth = 2; taken.includes(unused); nth++) unused = `${name}.${nth}`;
  return unused;
}
