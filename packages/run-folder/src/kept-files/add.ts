import fs from "node:fs/promises";
import path from "node:path";
import { PRIVATE_FOLDER, replaceDurably, syncPath } from "@warden/files";
import type { RunFolder } from "../paths.ts";
import type { KeptFile, KeptIndex } from "./read.ts";

/** Moves files that are kept in `from` to a run that has `present`, in the place of any with the same path. */
export async function addKeptFiles(
  from: RunFolder,
  files: KeptFile[],
  to: RunFolder,
  present: KeptIndex,
): Promise<void> {
  let all = present.files;
  for (const file of files) {
    // A file may have become a folder, or a folder a file.
    const isInTheWay = ({ path: other }: KeptFile): boolean =>
      `${file.path}/`.startsWith(`${other}/`) || other.startsWith(`${file.path}/`);
    const target = path.join(to.keptFiles, file.path);
    for (const each of [...all.filter(isInTheWay), file])
      await fs.rm(path.join(to.keptFiles, each.path), { recursive: true, force: true });
    await fs.mkdir(path.dirname(target), { recursive: true, mode: PRIVATE_FOLDER });
    await fs.rename(path.join(from.keptFiles, file.path), target);
    await syncPath(path.dirname(target));
    all = [...all.filter((each) => !isInTheWay(each)), file];
  }
  const sorted = all.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  await replaceDurably(to.keptIndex, JSON.stringify({ ...present, files: sorted }));
}
