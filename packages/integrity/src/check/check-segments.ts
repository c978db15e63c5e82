import type { Finding } from "@warden/protocol";
import {
  describeMissing,
  finding,
  type Head,
  INDEX_FOLDER,
  idOf,
  type Needs,
  type Position,
  type Scan,
  type StoredLine,
  segmentName,
} from "@warden/store/internals";
import type { SegmentsRead } from "./read-segments.ts";

export interface Expectation {
  acknowledged: number;
  head: Head | null;
  stamps: Map<string, string> | null;
}

const MOST_FINDINGS = 100;

/** Judges the lines, and compares the records with the index at the line that the index has reached. */
export function checkSegments(
  collection: string,
  { scan, needs, atIndex, contradictory: ids }: SegmentsRead,
  { acknowledged, head, stamps }: Expectation,
): { scan: Scan; needs: Needs; findings: Finding[] } {
  const findings = scan.findings.slice(0, MOST_FINDINGS);
  const atEnd = { collection, file: segmentName(scan.end.segment), offset: scan.end.offset };
  // A spoiled line is still there, and has a finding of its own.
  const spoiled = scan.findings.filter((each) => each.code === "bad_checksum" && liesAfter(each, scan.end));
  const firstMissing = scan.seq + spoiled.length + 1;
  if (firstMissing <= acknowledged) {
    const message = `${describeMissing(firstMissing, acknowledged)} from the end of the segments`;
    findings.push(finding("lines_lost", atEnd, message));
  }
  if (findings.length > 0) return { scan, needs: head?.needs ?? {}, findings };

  if (ids.length > 0)
    findings.push(finding("fork", { collection, ids }, "some records contradict each other"));
  if (scan.torn)
    findings.push(finding("torn_tail", atEnd, "a write was cut short before it was acknowledged"));
  if (head && head.last.seq < scan.seq) {
    const message = `it is ${scan.seq - head.last.seq} lines behind, and catches up at the next start`;
    findings.push(finding("index_behind", { collection, file: INDEX_FOLDER }, message));
  }
  if (head && atIndex)
    findings.push(
      ...compare(collection, atIndex.stored, head, stamps ? differences(atIndex.postings, stamps) : []),
    );
  return { scan, needs, findings };
}

export function liesAfter({ file, offset }: Finding, end: Position): boolean {
  const segment = Number(/(\d+)\.ndjson$/.exec(file ?? "")?.[1]);
  return segment > end.segment || (segment === end.segment && (offset ?? 0) >= end.offset);
}

/** The ids on which the index disagrees. */
function differences(postings: string[], stamps: Map<string, string>): string[] {
  const ids = postings.filter((posting) => stamps.get(idOf(posting)) !== posting).map(idOf);
  if (ids.length === 0 && stamps.size === postings.length) return ids;
  const written = new Set(postings.map(idOf));
  return ids.concat([...stamps.keys()].filter((id) => !written.has(id)));
}

function compare(collection: string, stored: StoredLine, head: Head, differing: string[]): Finding[] {
  const { line, segment, offset, nextOffset } = stored;
  if (line.sum !== head.last.sum) {
    const place = { collection, file: segmentName(segment), offset, ids: [line.id] };
    return [
      finding("fork", place, `line ${line.seq}, by ${line.writer}, is not the one that the index applied`),
    ];
  }
  if (differing.length === 0 && segment === head.end.segment && nextOffset === head.end.offset) return [];
  return [
    finding(
      "index_damaged",
      { collection, file: INDEX_FOLDER, ids: differing },
      "it differs from the segments",
    ),
  ];
}
