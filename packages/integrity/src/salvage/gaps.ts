import type { Checked } from "../check/check-collection.ts";
import { liesAfter } from "../check/check-segments.ts";
import type { History } from "./history.ts";

/** The lines of which neither the segments nor the index has a copy. */
export interface Gaps {
  /** For each record known to have been written in one: the highest such line. */
  named: Map<string, number>;
  /** A record whose last line is below this may have been changed by a line that cannot be named. */
  doubtBelow: number;
}

export function findGaps(checked: Checked, { lines, firstSeq }: History): Gaps {
  const { head, meta, indexed, acknowledged } = checked;
  const names = new Map(lines.map((line) => [line.seq - 1, line.prev_id]));
  if (meta) names.set(meta.seq, meta.last_id);
  if (head) names.set(head.last.seq, head.last.id);
  const present = new Set(lines.map(({ seq }) => seq));
  const newest = lines.at(-1)?.seq ?? 0;
  const end = Math.max(acknowledged, newest);

  const gaps: Gaps = { named: new Map(), doubtBelow: 0 };
  // A whole index has the outcome of every line up to its head, so what is missing there was superseded.
  for (let seq = Math.max(firstSeq, indexed && head ? head.last.seq + 1 : 0); seq <= end; seq++) {
    if (present.has(seq)) continue;
    const id = names.get(seq);
    if (id === undefined) gaps.doubtBelow = seq;
    else if (id !== "") gaps.named.set(id, seq);
  }
  // With nothing to say where the lines ended, a damaged end may have held any number of them.
  if (!head && acknowledged <= newest && isEndDamaged(checked)) gaps.doubtBelow = Number.POSITIVE_INFINITY;
  return gaps;
}

function isEndDamaged({ findings, scan }: Checked): boolean {
  return findings.some((found) => {
    if (found.code === "collection_missing") return true;
    return (found.code === "segment_missing" || found.code === "bad_checksum") && liesAfter(found, scan.end);
  });
}
