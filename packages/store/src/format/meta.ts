import path from "node:path";
import { type Disk, replaceFile } from "../disk.ts";
import { readSmallFile, seal, unseal } from "./sealed.ts";

/** A third witness beside the segments and the index. It is written at rotation, compaction and a clean stop. */
export interface Meta {
  collection: string;
  first_segment: number;
  last_segment: number;
  first_seq: number;
  /** At least this many lines were acknowledged. */
  seq: number;
  /** The record of line `seq`. */
  last_id: string;
}

export const META_FILE = "meta.json";

export function readMeta(folder: string): Meta | null {
  const meta = unseal<Meta>(readSmallFile(path.join(folder, META_FILE)));
  return meta?.collection === path.basename(folder) ? meta : null;
}

export function writeMeta(disk: Disk, folder: string, meta: Meta): Promise<void> {
  return replaceFile(disk, path.join(folder, META_FILE), `${seal(meta)}\n`);
}
