import type { Conflict } from "@warden/protocol";
import type { Change, Line } from "@warden/store/internals";
import type { Checked } from "../check/check-collection.ts";
import { choose, settleUniqueTerms } from "./conflicts.ts";
import { findGaps } from "./gaps.ts";
import { gatherHistory, type History } from "./history.ts";
import { latestVersions } from "./versions.ts";

/** What a collection would hold after a salvage. */
export interface Plan {
  checked: Checked;
  history: History;
  records: Map<string, Line>;
  /** Written instead of `records`, where two histories of the feed are joined. */
  joined?: Change[];
  deleted: string[];
  /** Versions that the operator did not choose, and revisions that are not known to be current. */
  rejected: Line[];
  conflicts: Conflict[];
  settled: string[];
  recovered: string[];
  lost: Set<string>;
  unconfirmed: string[];
  /** Whether lines are gone whose records cannot be named. */
  hasNamelessLoss: boolean;
}

export function planSalvage(checked: Checked, keep: Record<string, string>): Plan {
  const history = gatherHistory(checked);
  const gaps = findGaps(checked, history);
  const plan: Plan = {
    checked,
    history,
    records: new Map(),
    deleted: [],
    rejected: [],
    conflicts: [],
    settled: [],
    recovered: [],
    lost: new Set(gaps.named.keys()),
    unconfirmed: [],
    hasNamelessLoss: gaps.doubtBelow > 0,
  };

  for (const [id, versions] of latestVersions(history)) {
    // Both histories of the feed happened, so they are joined rather than chosen between.
    const line = checked.name === "feed" ? versions[0] : choose(plan, id, versions, keep);
    if (!line) continue;
    const isOutdated = line.seq < (gaps.named.get(id) ?? 0);
    if (!isOutdated) plan.lost.delete(id);
    if (line.op === "delete" || isDeletedInIndex(line, checked, history)) plan.deleted.push(id);
    else if (isOutdated || (line.seq < gaps.doubtBelow && changesOften(checked.name))) withhold(plan, line);
    else {
      plan.records.set(id, line);
      if (history.onlyInIndex.has(line)) plan.recovered.push(id);
      if (line.seq < gaps.doubtBelow && checked.name === "closed") plan.unconfirmed.push(id);
    }
  }
  if (checked.name !== "closed") settleUniqueTerms(plan, keep);
  return plan;
}

/** An older revision is never passed off as the current one. It goes to quarantine, and the record is lost. */
export function withhold(plan: Plan, line: Line): void {
  plan.records.delete(line.id);
  plan.rejected.push(line);
  plan.lost.add(line.id);
}

function isDeletedInIndex({ id, seq }: Line, { indexed, head }: Checked, { forkSeq }: History): boolean {
  return Boolean(indexed && head && seq <= head.last.seq && seq < forkSeq && !indexed.has(id));
}

function changesOften(collection: string): boolean {
  return collection !== "closed" && collection !== "feed";
}
