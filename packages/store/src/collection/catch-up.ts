import fs from "node:fs";
import path from "node:path";
import { finding, StoreDamage } from "../damage.ts";
import type { Disk } from "../disk.ts";
import type { StoredLine } from "../format/line.ts";
import type { IndexFiles } from "../level/index-files.ts";
import { IndexView } from "../level/index-view.ts";
import { scanLog } from "../log/scan.ts";
import { trimLog } from "../log/segment-writer.ts";
import { segmentName } from "../log/segments.ts";

/**
 * An empty file that says: the commit after this sequence number reached the segment, but was reported as failed.
 * Being empty, it can be made on a full disk.
 */
export function refusalMarker(folder: string, seq: number): string {
  return path.join(folder, `refused-after-${seq}`);
}

export function removeLeftovers(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    if (/^refused-after-|\.tmp$/.test(name)) fs.rmSync(path.join(folder, name), { recursive: true });
  }
}

/** Settles a crash: whole commits that the index lacks are applied, and a torn one is dropped. */
export async function catchUp(disk: Disk, folder: string, files: IndexFiles): Promise<IndexView> {
  let current = await IndexView.load(files);
  const { last, end } = current.head;
  const file = segmentName(end.segment);
  if ((fs.statSync(path.join(folder, file), { throwIfNoEntry: false })?.size ?? -1) < end.offset) {
    const place = { collection: path.basename(folder), file, ids: [last.id] };
    throw new StoreDamage([finding("lines_lost", place, `line ${last.seq} was acknowledged, but is gone`)]);
  }
  const lines: StoredLine[] = [];
  const onLine = (stored: StoredLine): number => lines.push(stored);
  const scan = scanLog(folder, { from: end, after: last, acknowledged: last.seq, exact: true, onLine });
  if (scan.findings.length > 0) throw new StoreDamage(scan.findings);

  if (fs.existsSync(refusalMarker(folder, last.seq))) await trimLog(disk, folder, end);
  else if (scan.torn || lines.length > 0) {
    // This also syncs lines that a killed process wrote, before the index comes to rely on them.
    await trimLog(disk, folder, scan.end);
    const { view, writes } = current.apply(lines);
    await files.write(disk, writes, () => {
      current = view;
    });
  }
  return current;
}
