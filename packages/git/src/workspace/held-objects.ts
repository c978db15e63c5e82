import fs from "node:fs";
import path from "node:path";
import { entriesOf } from "@warden/files";

const OBJECT_FILE = /^([0-9a-f]{38,}|[\w-]+\.(pack|idx|promisor))$/;

/** It lies in the source's git directory, since a hard link cannot leave its filesystem. */
export function heldFolderOf(commonDir: string, workspaceId: string): string {
  return path.join(commonDir, `warden-${workspaceId}`);
}

/**
 * Makes a hard link to each of a source's object files, and gives the folder that has them as its `objects`. A workspace
 * that reads both keeps all that it was given, whatever the user deletes and prunes meanwhile. A ref for each of its
 * branches and tags would do that too, but would slow down the user's own git, and show in `git log --all`.
 */
export async function holdObjects(commonDir: string, workspaceId: string): Promise<string> {
  const held = heldFolderOf(commonDir, workspaceId);
  const loose = (await entriesOf(path.join(commonDir, "objects"))).filter((name) =>
    /^[0-9a-f]{2}$/.test(name),
  );
  // The packs come last, since a `git gc` that is under way moves objects into them.
  for (const folder of [...loose, "pack"]) {
    const [from, to] = [path.join(commonDir, "objects", folder), path.join(held, "objects", folder)];
    fs.mkdirSync(to, { recursive: true });
    for (const name of (await entriesOf(from)).filter((each) => OBJECT_FILE.test(each))) {
      try {
        fs.linkSync(path.join(from, name), path.join(to, name));
      } catch {
        // It is held already, or the filesystem refuses the link. The workspace can still read it in the source.
      }
    }
  }
  return held;
}
