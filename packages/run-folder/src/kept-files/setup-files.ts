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

/** By content, since a file that comes back from a pod has new times. */
export async function fingerprintOf(root: string, file: RawPath, stats: fs.Stats): Promise<string> {
  if (stats.isSymbolicLink()) return `link ${fs.readlinkSync(fileIn(root, file), "latin1")}`;
  if (!stats.isFile()) return "folder";
  return stats.size > LIMITS.keptBytes ? `${stats.size} bytes` : sha256Of(fileIn(root, file));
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
