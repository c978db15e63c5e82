import { type Line, readLog } from "@warden/store/internals";
import type { Checked } from "../check/check-collection.ts";

/** Every valid line that still counts, from the segments and from the index, each once. */
export interface History {
  /** By sequence number; rivals keep the order in which they were found. */
  lines: Line[];
  /** Those that no segment has. */
  onlyInIndex: Set<Line>;
  firstSeq: number;
  /** The lowest sequence number that two writers used, or Infinity. */
  forkSeq: number;
}

export function gatherHistory(checked: Checked): History {
  const { folder, firstSegment, scan, head, meta, copies } = checked;
  const distinct = new Map<string, Line>();
  for (const { line, segment, offset } of readLog(folder, { segment: firstSegment, offset: 0 })) {
    const isPastEnd =
      segment > scan.end.segment || (segment === scan.end.segment && offset >= scan.end.offset);
    if (isPastEnd) break;
    if (line) distinct.set(keyOf(line), line);
  }
  const onlyInIndex = new Set(copies.filter((line) => !distinct.has(keyOf(line))));
  const vouchedFirst = head?.first_seq ?? meta?.first_seq ?? 1;
  const all = [...distinct.values(), ...onlyInIndex].filter(({ seq }) => seq >= vouchedFirst);
  all.sort((a, b) => a.seq - b.seq);

  const forkSeq = findFork(all, checked);
  const firstSeq = newestWholeBase(all, forkSeq) ?? vouchedFirst;
  return { lines: all.filter(({ seq }) => seq >= firstSeq), onlyInIndex, firstSeq, forkSeq };
}

function keyOf({ seq, sum }: Line): string {
  return `${seq}:${sum}`;
}

function findFork(lines: Line[], { head }: Checked): number {
  let previous: Line | undefined;
  for (const line of lines) {
    if (line.seq === previous?.seq) return line.seq;
    if (line.seq - 1 === previous?.seq && line.prev !== previous.sum) return previous.seq;
    if (line.seq === head?.last.seq && line.sum !== head.last.sum) return line.seq;
    previous = line;
  }
  return Number.POSITIVE_INFINITY;
}

/** A base commit makes what precedes it void, but only if every line of it is there. */
function newestWholeBase(lines: Line[], forkSeq: number): number | undefined {
  let whole: number | undefined;
  let open: number | undefined;
  let expected = 0;
  for (const { seq, op, end } of lines) {
    if (seq >= forkSeq) break;
    if (op === "base") open = seq;
    else if (seq !== expected) open = undefined;
    if (end) [whole, open] = [open ?? whole, undefined];
    expected = seq + 1;
  }
  return whole;
}
