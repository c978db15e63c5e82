import { createHash } from "node:crypto";
import fs from "node:fs";
import { parseJson } from "@warden/base";
import {
  below,
  fileIn,
  isDependencyFolder,
  type RawPath,
  readIfPresent,
  replaceFile,
  sha256Of,
  walkFolders,
} from "@warden/files";
import { LIMITS } from "@warden/protocol";
import { latestAttempt } from "../latest-attempt.ts";
import { type AttemptFolder, attemptFolder, type RunFolder } from "../paths.ts";

/** The fingerprint of each file, link and dependency folder that the set-up command made. */
export type SetupFiles = Map<RawPath, string>;

/** Call it before the set-up command, and what it gives once that has ended. */
export async function watchSetup(attempt: AttemptFolder, workspace: string): Promise<() => Promise<void>> {
  const before = await survey(workspace);
  return async () => {
    const made: [RawPath, string][] = [];
    for (const [file, stats] of await survey(workspace)) {
      const earlier = before.get(file);
      if (earlier?.mtimeMs !== stats.mtimeMs || earlier.size !== stats.size)
        made.push([file, await fingerprintOf(workspace, file, stats).catch(() => "unreadable")]);
    }
    replaceFile(attempt.setupFiles, JSON.stringify(made));
  };
}

export function readSetupFiles(run: RunFolder): SetupFiles {
  const attempts = Array.from({ length: latestAttempt(run) ?? 0 }, (_, index) =>
    attemptFolder(run, index + 1),
  );
  // A pod's runner wrote it beside the work, which could have spoilt it.
  const entries = attempts.flatMap(({ setupFiles }) => parseJson(readIfPresent(setupFiles) ?? "") ?? []);
  return new Map(entries.filter((entry): entry is [RawPath, string] => Array.isArray(entry)));
}

/** Whether it is as the set-up command left it. */
export async function isAsSetUp(
  root: string,
  file: RawPath,
  stats: fs.Stats,
  fingerprint: string,
): Promise<boolean> {
  const [now, then] = [await fingerprintOf(root, file, stats), fingerprint];
  if (!stats.isDirectory()) return now === then;
  const [[inode, sizes], [inodeThen, sizesThen]] = [now.split(" "), then.split(" ")];
  // A folder that comes back from a pod is a copy with new times.
  return inode === inodeThen ? now === then : sizes === sizesThen;
}

/** By content, since a file that comes back from a pod has new times. */
async function fingerprintOf(root: string, file: RawPath, stats: fs.Stats): Promise<string> {
  if (stats.isSymbolicLink()) return `link ${fs.readlinkSync(fileIn(root, file), "latin1")}`;
  if (!stats.isFile()) return `${stats.ino} ${await fingerprintOfFolder(root, file)}`;
  return stats.size > LIMITS.keptBytes ? `${stats.size} bytes` : sha256Of(fileIn(root, file));
}

/** Reading a whole folder of dependencies would take as long as installing it, so this gives its sizes and its newest time. */
async function fingerprintOfFolder(root: string, top: RawPath): Promise<string> {
  const sizes: string[] = [];
  let newest = 0;
  await walkFolders(root, top, (folder, entries) => {
    for (const { name } of entries.filter((entry) => entry.isFile())) {
      const { size, mtimeMs } = fs.lstatSync(fileIn(root, below(folder, name)));
      sizes.push(`${below(folder, name)} ${size}`);
      newest = Math.max(newest, mtimeMs);
    }
    return true;
  });
  return `${createHash("sha256").update(sizes.sort().join("\0"), "latin1").digest("hex")} ${newest}`;
}

/** What cannot be read is left out, and so counts as the work's own. */
async function survey(root: string): Promise<Map<RawPath, fs.Stats>> {
  const found = new Map<RawPath, fs.Stats>();
  const note = (file: RawPath): void => {
    const stats = fs.lstatSync(fileIn(root, file), { throwIfNoEntry: false });
    if (stats) found.set(file, stats);
  };
  await walkFolders(root, "", (folder, entries) => {
    if (folder !== "" && isDependencyFolder(folder, entries)) {
      note(folder);
      return false;
    }
    for (const entry of entries)
      if (entry.isFile() || entry.isSymbolicLink()) note(below(folder, entry.name));
    return true;
  }).catch(() => {});
  return found;
}
