import { createHash } from "node:crypto";
import fs from "node:fs";
import { below, fileIn, walkFolders } from "@warden/files";

/**
 * Changes when a file of the workspace is written, added or removed. It goes by sizes and times, since reading every
 * dependency would take too long, and it runs no git, which must not be trusted with a sandbox's repository. It
 * rejects once it has met more than `maxEntries` files and folders.
 */
export async function digestOfFiles(
  workspace: string,
  maxEntries = Number.POSITIVE_INFINITY,
): Promise<string> {
  const lines: string[] = [];
  let met = 0;
  await walkFolders(workspace, "", (folder, entries) => {
    met += entries.length;
    if (met > maxEntries) throw new Error(`it has more than ${maxEntries} files`);
    for (const { name } of entries.filter((entry) => entry.isFile() || entry.isSymbolicLink())) {
      const file = below(folder, name);
      const { size, mtimeMs, mode } = fs.lstatSync(fileIn(workspace, file));
      lines.push(`${file}\0${size} ${mtimeMs} ${mode & fs.constants.S_IXUSR}\0`);
    }
    return true;
  });
  return lines
    .sort()
    .reduce((hash, line) => hash.update(line, "latin1"), createHash("sha256"))
    .digest("hex");
}
