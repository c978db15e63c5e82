import fs from "node:fs";
import path from "node:path";
import {
  below,
  coveredBy,
  fileIn,
  isDependencyFolder,
  parentsOf,
  type RawPath,
  raw,
  statsIn,
  walkFolders,
} from "@warden/files";
import type { Checkout } from "./checkout.ts";
import { isLinkedWorktree } from "./dot-git.ts";
import type { Reading } from "./reading.ts";

/** The folders in a checkout that have a `.git` and are not its submodules, from the top of the workspace. */
export interface InnerRepositories {
  nested: RawPath[];
  worktrees: RawPath[];
}

export async function findInnerRepositories(
  reading: Reading,
  checkout: Checkout,
): Promise<InnerRepositories> {
  const { dir } = checkout.repository.git;
  const statsOf = statsIn(dir);
  // git says nothing of a repository in a folder whose files it tracks.
  const tracked = new Set(checkout.files.map((file) => path.dirname(file)));
  const folders = new Set(
    [...tracked].flatMap((folder) => (folder === "." ? [] : [...parentsOf(folder), folder])),
  );
  const found = new Set([...checkout.nested, ...checkout.worktrees]);
  for (const folder of folders) if (statsOf(`${folder}/.git`)) found.add(folder);

  const isCopied = coveredBy(reading.copied.map(raw));
  for (const top of checkout.outside.filter((entry) => statsOf(entry)?.isDirectory())) {
    await walkFolders(dir, top, (folder, entries) => {
      if (isDependencyFolder(folder, entries)) return false;
      if (!entries.some(({ name }) => name === ".git")) return true;
      const isAsGiven =
        isCopied(below(raw(checkout.folder), folder)) &&
        fs.lstatSync(fileIn(dir, `${folder}/.git`)).mtimeMs <= (reading.manifest?.readyAt ?? 0);
      if (!isAsGiven) found.add(folder);
      return !isLinkedWorktree(dir, folder);
    });
  }
  const fromTop = (isWorktree: boolean): RawPath[] =>
    [...found]
      .filter((folder) => isLinkedWorktree(dir, folder) === isWorktree)
      .map((folder) => below(raw(checkout.folder), folder));
  return { nested: fromTop(false), worktrees: fromTop(true) };
}

/** The repositories below a folder whose files no commit has, from the top of the workspace. */
export async function findRepositoriesIn(root: string, top: RawPath): Promise<RawPath[]> {
  const found: RawPath[] = [];
  await walkFolders(root, top, (folder, entries) => {
    if (isDependencyFolder(folder, entries)) return false;
    if (entries.some((entry) => entry.name === ".git" && entry.isDirectory())) found.push(folder);
    return true;
  });
  return found;
}

/** git keeps a submodule's repository there after `deinit` or `rm` has taken its checkout away. */
export async function findModuleDirs(gitDir: string): Promise<RawPath[]> {
  const found: RawPath[] = [];
  if (!statsIn(gitDir)("modules")?.isDirectory()) return found;
  await walkFolders(gitDir, "modules", (folder, entries) => {
    const isGitDir = ["HEAD", "objects"].every((wanted) => entries.some(({ name }) => name === wanted));
    if (isGitDir) found.push(folder);
    return !isGitDir;
  });
  return found;
}
