import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { below, fileIn, parentsOf, type RawPath } from "./raw-path.ts";

/** What package managers and build tools fill, and can fill again. */
const DEPENDENCY_FOLDERS = new Set([
  ...["node_modules", "bower_components", "jspm_packages", ".pnpm-store", ".yarn", ".npm"],
  ...[".cache", ".turbo", ".next", ".nuxt", ".svelte-kit", ".angular", ".parcel-cache", ".vite", ".nx"],
  ...["__pycache__", "__pypackages__", ".venv", ".tox", ".nox", ".eggs", ".pixi"],
  ...[".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis"],
  ...["vendor", ".bundle", ".gradle", ".m2", "Pods", ".dart_tool", ".terraform", ".direnv"],
  ...[".stack-work", ".zig-cache", ".ccache", "elm-stuff"],
]);
/** A folder with one of these says itself that it is a cache or an environment. */
const DEPENDENCY_MARKS = new Set(["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"]);
const TURN_MS = 10;

/** Returns whether to go on into the folders among the entries. */
export type FolderVisitor = (folder: RawPath, entries: fs.Dirent[]) => boolean | Promise<boolean>;

/** Visits `top` and the folders below it. It follows no link, and enters no `.git` below `top`. */
export async function walkFolders(root: string, top: RawPath, visit: FolderVisitor): Promise<void> {
  // Synchronous calls are several times faster, so they are made in short bursts.
  let turnEndsAt = Date.now() + TURN_MS;
  const pending = [top];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const entries = fs.readdirSync(fileIn(root, folder), { withFileTypes: true, encoding: "latin1" });
    if (await visit(folder, entries)) {
      for (const entry of entries)
        if (entry.isDirectory() && entry.name !== ".git") pending.push(below(folder, entry.name));
    }
    if (Date.now() < turnEndsAt) continue;
    await nextTurn();
    turnEndsAt = Date.now() + TURN_MS;
  }
}

export function isDependencyFolder(folder: RawPath, entries: fs.Dirent[]): boolean {
  return (
    DEPENDENCY_FOLDERS.has(folder.slice(folder.lastIndexOf("/") + 1)) ||
    entries.some(({ name }) => DEPENDENCY_MARKS.has(name))
  );
}

/** Gives an `lstat` for paths below `root`. A path that leads through a link or a file counts as missing. */
export function statsIn(root: string): (file: RawPath) => fs.Stats | undefined {
  const lstat = (file: RawPath): fs.Stats | undefined =>
    fs.lstatSync(fileIn(root, file), { throwIfNoEntry: false });
  const folders = new Map<RawPath, boolean>();
  const isFolder = (folder: RawPath): boolean => {
    if (!folders.has(folder)) folders.set(folder, lstat(folder)?.isDirectory() ?? false);
    return folders.get(folder) === true;
  };
  return (file) => (parentsOf(file).every(isFolder) ? lstat(file) : undefined);
}

/** Whether a file can be made at this path without going through a link or a file. */
export function canHold(root: string, file: RawPath): boolean {
  return parentsOf(file).every(
    (folder) => fs.lstatSync(fileIn(root, folder), { throwIfNoEntry: false })?.isDirectory() ?? true,
  );
}
