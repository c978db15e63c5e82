import type { Line } from "@warden/store/internals";
import type { History } from "./history.ts";

/** For each record, its last line on every branch that wrote it. More than one is a conflict. */
export function latestVersions({ lines, forkSeq }: History): Map<string, Line[]> {
  const branchOf = branchFinder();
  const byRecord = new Map<string, Map<Line | null, Line[]>>();
  let baseSeq = 0;
  for (const line of lines) {
    const branch = line.seq < forkSeq ? null : branchOf(line);
    if (line.op === "base") {
      baseSeq = line.seq;
      continue;
    }
    const branches = byRecord.get(line.id) ?? new Map<Line | null, Line[]>();
    const diverges = (older: Line): boolean =>
      older.op === "put" && line.op === "put" && older.rev >= line.rev && older.seq > baseSeq;
    // After a gap the revisions may have started over, since the missing line may have been a deletion.
    const rivals = isUnbroken(lines) ? (branches.get(branch) ?? []).filter(diverges) : [];
    branches.delete(null);
    byRecord.set(line.id, branches.set(branch, [...rivals, line]));
  }
  return new Map([...byRecord].map(([id, branches]) => [id, distinct([...branches.values()].flat())]));
}

function isUnbroken(lines: Line[]): boolean {
  return (lines.at(-1)?.seq ?? 0) - (lines[0]?.seq ?? 0) === lines.length - 1;
}

/** Names a branch by its first line. A line follows its parent or, where that is destroyed, its writer. */
function branchFinder(): (line: Line) => Line {
  const tips = new Map<string, Line>();
  const byWriter = new Map<string, { branch: Line; seq: number }>();
  const seen = new Set<string>();
  return (line: Line): Line => {
    const parent = `${line.seq - 1}:${line.prev}`;
    const own = byWriter.get(line.writer);
    const followsWriter = !seen.has(parent) && own && own.seq < line.seq;
    const branch = tips.get(parent) ?? (followsWriter ? own.branch : line);
    tips.delete(parent);
    tips.set(`${line.seq}:${line.sum}`, branch);
    seen.add(`${line.seq}:${line.sum}`);
    byWriter.set(line.writer, { branch, seq: line.seq });
    return branch;
  };
}

// Two branches that both deleted a record, or both only restated it, do not disagree.
function distinct(versions: Line[]): Line[] {
  if (versions.length === 1) return versions;
  const contentOf = ({ op, rev, keys, unique, value }: Line): string =>
    op === "delete" ? op : JSON.stringify([rev, keys, unique, value]);
  return [...new Map(versions.map((line) => [contentOf(line), line])).values()];
}
