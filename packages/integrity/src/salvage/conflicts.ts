import type { Line } from "@warden/store/internals";
import type { Plan } from "./plan.ts";

/** The only version, or the operator's. Otherwise the conflict is listed, and there is none. */
export function choose(
  plan: Plan,
  id: string,
  versions: Line[],
  keep: Record<string, string>,
): Line | undefined {
  if (versions.length === 1) return versions[0];
  const kept = versions.find(({ sum }) => sum === keep[id]);
  if (kept) {
    plan.settled.push(id);
    plan.rejected.push(...versions.filter((line) => line !== kept));
    return kept;
  }
  plan.conflicts.push({
    collection: plan.checked.name,
    id,
    versions: versions.map(({ sum, writer, id: record, rev, op }) => ({
      version: sum,
      writer,
      record,
      rev,
      deleted: op === "delete",
    })),
  });
  return undefined;
}

export function settleUniqueTerms(plan: Plan, keep: Record<string, string>): void {
  const holders = new Map<string, Line[]>();
  for (const line of plan.records.values()) {
    for (const term of new Set(line.unique)) holders.set(term, [...(holders.get(term) ?? []), line]);
  }
  for (const [term, all] of holders) {
    const rivals = all.filter(({ id }) => plan.records.has(id));
    const kept = rivals.length > 1 && choose(plan, `unique:${term}`, rivals, keep);
    if (kept) for (const line of rivals) if (line !== kept) plan.records.delete(line.id);
  }
}
