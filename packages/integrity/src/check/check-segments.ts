import path from "node:path";
import type { Finding } from "@warden/protocol";
import {
  describeMissing,
  finding,
  type Head,
  INDEX_FOLDER,
  type Needs,
  type Position,
  type Scan,
  type StoredLine,
  scanLog,
  segmentName,
} from "@warden/store/internals";
import { Replay } from "./replay.ts";

export interface Expectation {
  firstSegment: number;
  acknowledged: number;
  head: Head | null;
  stamps: Map<string, string> | null;
}

const LINES_PER_REPORT = 10_000;
const MOST_FINDINGS = 100;

/** Reads every line, and compares the records with the index at the line that the index has reached. */
export function checkSegments(
  folder: string,
  { firstSegment, acknowledged, head, stamps }: Expectation,
  onLines: (done: number) => void,
): { scan: Scan; needs: Needs; findings: Finding[] } {
  const collection = path.basename(folder);
  const replay = new Replay();
  const disagreements: Finding[] = [];
  let needs: Needs = {};
  let done = 0;
  const onLine = (stored: StoredLine): void => {
    replay.add(stored);
    needs = stored.line.needs ?? needs;
    if (++done % LINES_PER_REPORT === 0) onLines(done);
    if (stored.line.seq !== head?.last.seq) return;
    disagreements.push(...compare(collection, stored, head, stamps ? replay.differencesFrom(stamps) : []));
  };
  const from = { segment: firstSegment, offset: 0 };
  const scan = scanLog(folder, {
    from,
    after: null,
    acknowledged,
    exact: head?.last.seq === acknowledged,
    onLine,
  });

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

  const ids = replay.impossible(collection !== "closed");
  if (ids.length > 0)
    findings.push(finding("fork", { collection, ids }, "some records contradict each other"));
  if (scan.torn)
    findings.push(finding("torn_tail", atEnd, "a write was cut short before it was acknowledged"));
  if (head && head.last.seq < scan.seq) {
    const message = `it is ${scan.seq - head.last.seq} lines behind, and catches up at the next start`;
    findings.push(finding("index_behind", { collection, file: INDEX_FOLDER }, message));
  }
  return { scan, needs, findings: [...findings, ...disagreements] };
}

export function liesAfter({ file, offset }: Finding, end: Position): boolean {
  const segment = Number(/(\d+)\.ndjson$/.exec(file ?? "")?.[1]);
  return segment > end.segment || (segment === end.segment && (offset ?? 0) >= end.offset);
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
