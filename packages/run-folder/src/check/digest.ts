import { createHash } from "node:crypto";
import fs from "node:fs";
import { parseJson } from "@warden/base";
import {
  below,
  coveredBy,
  fileIn,
  type RawPath,
  readIfPresent,
  replaceFile,
  walkFolders,
} from "@warden/files";
import type { AttemptFolder } from "../paths.ts";
import { isVisited } from "../visits.ts";

/**
 * Changes when a file of the workspace is written, added or removed. It goes by sizes and times, since reading every
 * dependency would take too long, and it runs no git, which must not be trusted with a sandbox's repository. It
 * rejects once it has met more than `maxEntries` files and folders.
 */
export async function digestOfFiles(workspace: string, maxEntries?: number): Promise<string> {
  return digestOf(await describeFiles(workspace, maxEntries));
}

/** Gives the workspace's digest before a check. If a person is in it, what that was made of is kept for `isAsChecked`. */
export async function digestForCheck(folder: AttemptFolder, workspace: string): Promise<string> {
  const lines = await describeFiles(workspace);
  if (isVisited(workspace)) replaceFile(folder.checkedFiles, JSON.stringify(lines));
  return digestOf(lines);
}

/**
 * Whether the workspace has the files that a check saw. A person's dev server goes on writing its logs and caches
 * meanwhile, so where someone was in it, the `uncommitted` files and folders do not count.
 */
export async function isAsChecked(
  folder: AttemptFolder,
  workspace: string,
  digest: string,
  uncommitted: RawPath[],
): Promise<boolean> {
  const before = parseJson(readIfPresent(folder.checkedFiles) ?? "") as string[] | undefined;
  if (!before || digestOf(before) !== digest) return (await digestOfFiles(workspace)) === digest;
  const isLeftOut = coveredBy(uncommitted);
  const committed = before.filter((line) => !isLeftOut(line.slice(0, line.indexOf("\0"))));
  return digestOf(await describeFiles(workspace, undefined, isLeftOut)) === digestOf(committed);
}

async function describeFiles(
  workspace: string,
  maxEntries = Number.POSITIVE_INFINITY,
  isLeftOut: (file: RawPath) => boolean = () => false,
): Promise<string[]> {
  const lines: string[] = [];
  let met = 0;
  await walkFolders(workspace, "", (folder, entries) => {
    if (isLeftOut(folder)) return false;
    met += entries.length;
    if (met > maxEntries) throw new Error(`it has more than ${maxEntries} files`);
    for (const { name } of entries.filter((entry) => entry.isFile() || entry.isSymbolicLink())) {
      const file = below(folder, name);
      // A visitor's server may have removed it since the folder was read.
      const stats = !isLeftOut(file) && fs.lstatSync(fileIn(workspace, file), { throwIfNoEntry: false });
      if (stats) lines.push(`${file}\0${stats.size} ${stats.mtimeMs} ${stats.mode & fs.constants.S_IXUSR}\0`);
    }
    return true;
  });
  return lines.sort();
}

function digestOf(lines: string[]): string {
  return lines.reduce((hash, line) => hash.update(line, "latin1"), createHash("sha256")).digest("hex");
}
