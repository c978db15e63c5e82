import fs from "node:fs";
import path from "node:path";
import {
  BEFORE_FIRST_LINE,
  baseChange,
  buildIndex,
  bytesOf,
  encodeCommit,
  metaOf,
  newWriter,
  realDisk,
  type StoredLine,
  scanLog,
  seal,
  segmentName,
  writeMeta,
  writeSynced,
} from "@warden/store/internals";
import type { Checked } from "../check/check-collection.ts";
import type { Plan } from "./plan.ts";

export const REJECTED_FILE = "rejected.ndjson";

/** A new index and meta.json for segments that are sound. */
export async function stageRebuild(checked: Checked, subfolder: string): Promise<void> {
  const { name, folder, firstSegment, lastSegment, acknowledged } = checked;
  const lines: StoredLine[] = [];
  const from = { segment: firstSegment, offset: 0 };
  scanLog(folder, { from, after: null, acknowledged, exact: true, onLine: (stored) => lines.push(stored) });
  const staging = freshFolder(folder, subfolder);
  const head = await buildIndex(realDisk, name, staging, firstSegment, lines);
  await writeMeta(realDisk, staging, metaOf(name, head, lastSegment));
}

/** One new segment that restates every record, with its index and meta.json. */
export async function stageSalvage(plan: Plan, subfolder: string): Promise<void> {
  const { name, folder, lastSegment, acknowledged } = plan.checked;
  const staging = freshFolder(folder, subfolder);
  const segment = lastSegment + 1;
  // Numbering goes on from the highest ever used, so what other collections rely on still holds.
  const after = { ...BEFORE_FIRST_LINE, seq: Math.max(acknowledged, plan.history.lines.at(-1)?.seq ?? 0) };
  const records = plan.joined ?? [...plan.records.values()].sort((a, b) => a.seq - b.seq);
  const lines = encodeCommit([baseChange(newWriter()), ...records], after, { segment, offset: 0 });
  await writeSynced(realDisk, path.join(staging, segmentName(segment)), bytesOf(lines));
  if (plan.rejected.length > 0) {
    const rejected = plan.rejected.map(({ sum: _, ...fields }) => `${seal(fields)}\n`);
    await writeSynced(realDisk, path.join(staging, REJECTED_FILE), Buffer.from(rejected.join("")));
  }
  const head = await buildIndex(realDisk, name, staging, segment, lines);
  await writeMeta(realDisk, staging, metaOf(name, head, segment));
}

function freshFolder(folder: string, subfolder: string): string {
  const staging = path.join(folder, subfolder);
  fs.rmSync(staging, { recursive: true, force: true });
  fs.mkdirSync(staging, { mode: 0o700 });
  return staging;
}
