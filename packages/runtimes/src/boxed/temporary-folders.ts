import fs from "node:fs";
import path from "node:path";
import { outsideOf } from "@warden/base/data-dir";
import { isWithin, PRIVATE_FOLDER } from "@warden/files";
import type { Mount } from "@warden/run-folder";

const { O_DIRECTORY, O_NOFOLLOW } = fs.constants;
const OPEN_TO_ALL = 0o1777;
const READABLE_BY_ALL = 0o755;

/**
 * Makes a sandbox's temporary folders beside its workspace, and gives the mounts to add to `others`. An agent puts its
 * worktrees there, so they must outlast its processes. A folder that the user has had mounted is left as it is.
 */
export function keepTemporaryFolders(workspace: string, folders: string[], others: Mount[]): Mount[] {
  return folders
    .filter((target) => !others.some((other) => isWithin(other.target, target)))
    .flatMap((target): Mount[] => {
      const source = path.join(outsideOf(workspace), target);
      fs.mkdirSync(source, { recursive: true, mode: PRIVATE_FOLDER });
      fs.chmodSync(source, OPEN_TO_ALL);
      return [{ kind: "write", source, target }, ...makeMountPoints(source, target, others)];
    });
}

/**
 * An engine makes the folders that lead to a mount, as root, and through any link that an earlier process left. So warden
 * makes the first of them itself, and covers it, which puts the rest in memory.
 */
function makeMountPoints(source: string, target: string, others: Mount[]): Mount[] {
  const inner = others.filter((other) => isWithin(target, other.target));
  const names = new Set(inner.map((other) => path.relative(target, other.target).split(path.sep)[0] ?? ""));
  return [...names].flatMap((name): Mount[] => {
    const point = path.join(source, name);
    const own = inner.find((other) => other.target === path.join(target, name));
    const isFolder = !own || own.kind === "empty" || fs.statSync(own.source).isDirectory();
    const present = fs.lstatSync(point, { throwIfNoEntry: false });
    if (present && !present.isDirectory() && (isFolder || !present.isFile())) fs.unlinkSync(point);
    if (isFolder) makePassable(point);
    return own ? [] : [{ kind: "empty", target: path.join(target, name) }];
  });
}

/** Docker gives a cover the mode of the folder under it, and root as its owner, so a private one would shut the work out. */
function makePassable(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  const handle = fs.openSync(folder, O_DIRECTORY | O_NOFOLLOW);
  try {
    fs.fchmodSync(handle, READABLE_BY_ALL);
  } finally {
    fs.closeSync(handle);
  }
}
