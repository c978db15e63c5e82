import fs from "node:fs/promises";
import path from "node:path";
import { allOrFirstError, type Disk, writeSynced } from "../disk.ts";
import type { StoredLine } from "../format/line.ts";
import { CREATING_FILE, writeManifest } from "../format/manifest.ts";
import { type Meta, writeMeta } from "../format/meta.ts";
import type { Head } from "../level/head.ts";
import { INDEX_FOLDER, IndexFiles } from "../level/index-files.ts";
import { IndexView } from "../level/index-view.ts";
import { segmentName } from "../log/segments.ts";

const LINES_PER_BATCH = 5000;

/** Until the marker is gone, whatever a crash leaves counts as no store at all. */
export async function createStore(disk: Disk, folder: string, collections: string[]): Promise<void> {
  const marker = path.join(folder, CREATING_FILE);
  await fs.writeFile(marker, "", { mode: 0o600 });
  await disk.syncFolder(folder);
  await disk.syncFolder(path.dirname(folder));
  await allOrFirstError(
    collections.map(async (name) => {
      await fs.rm(path.join(folder, name), { recursive: true, force: true });
      await createCollection(disk, folder, name);
    }),
  );
  await writeManifest(disk, folder, collections);
  await fs.rm(marker);
  await disk.syncFolder(folder);
}

/** The folder appears whole or not at all, and never replaces one that holds anything. */
export async function createCollection(disk: Disk, store: string, name: string): Promise<void> {
  const draft = path.join(store, `${name}.tmp`);
  await fs.rm(draft, { recursive: true, force: true });
  await fs.mkdir(draft, { mode: 0o700 });
  await writeSynced(disk, path.join(draft, segmentName(1)), Buffer.alloc(0));
  await writeMeta(disk, draft, metaOf(name, await buildIndex(disk, name, draft, 1, []), 1));
  await fs.rename(draft, path.join(store, name));
  await disk.syncFolder(store);
}

/** Makes `folder/index` from nothing but lines. */
export async function buildIndex(
  disk: Disk,
  collection: string,
  folder: string,
  firstSegment: number,
  lines: StoredLine[],
): Promise<Head> {
  const location = path.join(folder, INDEX_FOLDER);
  const files = await IndexFiles.open(collection, location, true);
  try {
    let current = IndexView.empty(files, firstSegment);
    for (let done = 0; done === 0 || done < lines.length; done += LINES_PER_BATCH) {
      const { view, writes } = current.apply(lines.slice(done, done + LINES_PER_BATCH));
      await files.write(disk, writes, () => {
        current = view;
      });
    }
    await disk.syncFolder(location);
    return current.head;
  } finally {
    await files.close();
  }
}

export function metaOf(collection: string, head: Head, lastSegment: number): Meta {
  const { first_segment, first_seq, last } = head;
  return { collection, first_segment, last_segment: lastSegment, first_seq, seq: last.seq, last_id: last.id };
}
