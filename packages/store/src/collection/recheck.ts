import fs from "node:fs";
import path from "node:path";
import { finding, StoreDamage } from "../damage.ts";
import { type Disk, writeSynced } from "../disk.ts";
import type { Head } from "../level/head.ts";
import { INDEX_FOLDER } from "../level/index-files.ts";
import { readLog, segmentName } from "../log/segments.ts";

const SPARE_BYTES = 128 << 10;

/** Reopening Level rewrites its log as a table. Trying that with no room would take reads down as well. */
export async function assertRoom(disk: Disk, folder: string, toReopenIndex: boolean): Promise<void> {
  const index = path.join(folder, INDEX_FOLDER);
  const logs = toReopenIndex ? fs.readdirSync(index).filter((name) => name.endsWith(".log")) : [];
  const sizeOf = (name: string): number =>
    fs.statSync(path.join(index, name), { throwIfNoEntry: false })?.size ?? 0;
  const bytes = logs.reduce((total, name) => total + sizeOf(name), SPARE_BYTES);
  const probe = path.join(folder, "probe.tmp");
  try {
    await writeSynced(disk, probe, Buffer.alloc(bytes, "warden"));
  } finally {
    fs.rmSync(probe, { force: true });
  }
}

/** A failed sync may have harmed acknowledged lines that share a block with the failed ones. */
export function assertSegmentIntact(folder: string, { last, end }: Head): void {
  const place = { collection: path.basename(folder), file: segmentName(end.segment) };
  let newest = "";
  for (const { line, offset } of readLog(folder, { segment: end.segment, offset: 0 })) {
    if (!line) {
      throw new StoreDamage([
        finding("bad_checksum", { ...place, offset }, "a line does not match its checksum"),
      ]);
    }
    newest = line.sum;
  }
  if (newest === last.sum) return;
  throw new StoreDamage([finding("lines_lost", place, `line ${last.seq} was acknowledged, but is gone`)]);
}
