import fs from "node:fs";
import { below, fileIn, type RawPath } from "@warden/files";

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
const MAX_GITFILE_BYTES = 8192;

/** Where a folder's `.git` file says that its git directory is. Null if `.git` is anything but such a file. */
export function readGitfile(root: string, folder: RawPath): RawPath | null {
  const file = fileIn(root, below(folder, ".git"));
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isFile()) return null;
  const handle = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const buffer = Buffer.alloc(MAX_GITFILE_BYTES);
    return (
      /^gitdir: (.+?)\/?\r?\n?$/s.exec(buffer.toString("latin1", 0, fs.readSync(handle, buffer)))?.[1] ?? null
    );
  } finally {
    fs.closeSync(handle);
  }
}

export function isLinkedWorktree(root: string, folder: RawPath): boolean {
  return /\/worktrees\/[^/]+$/.test(readGitfile(root, folder) ?? "");
}
