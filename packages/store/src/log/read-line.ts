import fs from "node:fs";
import path from "node:path";
import { errnoOf } from "@warden/base";
import { type FindingCode, finding, isEnvironmental, StoreDamage } from "../damage.ts";
import type { Line } from "../format/line.ts";
import { hasSum } from "../format/sealed.ts";
import type { Stamp } from "../level/stamp.ts";
import { readChunk, segmentName } from "./segments.ts";

const shared = Buffer.allocUnsafeSlow(64 << 10);

/** Exactly the line that the index vouches for, or damage. */
export function readLine(folder: string, { id, sum, segment, offset, bytes }: Stamp): Line {
  const file = segmentName(segment);
  const damage = (code: FindingCode, message: string): StoreDamage =>
    new StoreDamage([finding(code, { collection: path.basename(folder), file, offset, ids: [id] }, message)]);
  const buffer = bytes <= shared.length ? shared.subarray(0, bytes) : Buffer.allocUnsafe(bytes);
  let fd: number;
  try {
    fd = fs.openSync(`${folder}/${file}`, "r");
  } catch (error) {
    if (isEnvironmental(error)) throw error;
    throw damage(
      "segment_missing",
      `the segment ${errnoOf(error) === "ENOENT" ? "is missing" : "cannot be read"}`,
    );
  }
  try {
    const chunk = readChunk(fd, buffer, offset);
    if (chunk?.length === 0) throw damage("lines_lost", "a line was acknowledged, but is gone");
    const text = chunk?.toString("utf8", 0, bytes - 1) ?? "";
    if (!hasSum(text, sum)) throw damage("bad_checksum", "a line does not match its checksum");
    return JSON.parse(text);
  } finally {
    fs.closeSync(fd);
  }
}
