import path from "node:path";
import type { Finding } from "@warden/protocol";
import { finding, type Head, listSegments, META_FILE, type Meta, segmentName } from "@warden/store/internals";

export interface SegmentSpan {
  first: number;
  last: number;
  findings: Finding[];
}

/** Which segments there should be, by the word of the index and of meta.json, and which of them are there. */
export function checkFiles(folder: string, head: Head | null, meta: Meta | null): SegmentSpan {
  const collection = path.basename(folder);
  const present = listSegments(folder);
  const first = head?.first_segment ?? meta?.first_segment ?? present[0] ?? 1;
  const promised = Math.max(first, head?.end.segment ?? 0, meta?.last_segment ?? 0);
  const findings: Finding[] = [];

  if (!meta || (head && head.end.segment > meta.last_segment)) {
    const message = meta ? "the file is older than the segments" : "the file is missing or altered";
    findings.push(finding("meta_damaged", { collection, file: META_FILE }, message));
  }
  for (let segment = first; segment <= promised; segment++) {
    if (present.includes(segment)) continue;
    findings.push(
      finding("segment_missing", { collection, file: segmentName(segment) }, "the segment is missing"),
    );
  }
  for (const segment of present.filter((number) => number < first)) {
    const message = "a compaction left this behind; the next start removes it";
    findings.push(finding("leftover", { collection, file: segmentName(segment) }, message));
  }
  return { first, last: Math.max(promised, present.at(-1) ?? 0), findings };
}
