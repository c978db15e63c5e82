import type { Line } from "@warden/store/internals";

/** The records as the segments leave them, without their values. */
export class Replay {
  private readonly records = new Map<string, Pick<Line, "rev" | "sum" | "unique">>();
  /** Records that were written again without a higher revision. */
  private readonly diverging = new Set<string>();

  add({ op, id, rev, sum, unique }: Line): void {
    if (op === "base") this.records.clear();
    else if (op === "delete") this.records.delete(id);
    else {
      if (rev <= (this.records.get(id)?.rev ?? 0)) this.diverging.add(id);
      else this.diverging.delete(id);
      this.records.set(id, { rev, sum, unique: unique?.length ? unique : undefined });
    }
  }

  /** The ids on which the index disagrees. */
  differencesFrom(sums: Map<string, string>): string[] {
    const ids: string[] = [];
    for (const [id, { sum }] of this.records) if (sums.get(id) !== sum) ids.push(id);
    if (ids.length === 0 && sums.size === this.records.size) return ids;
    return ids.concat([...sums.keys()].filter((id) => !this.records.has(id)));
  }

  /** Records that no single writer could have left as they are. */
  impossible(checkUnique: boolean): string[] {
    const ids = [...this.diverging].filter((id) => this.records.has(id));
    const held = new Set<string>();
    for (const [id, { unique }] of checkUnique ? this.records : []) {
      for (const term of new Set(unique)) {
        if (held.has(term)) ids.push(id);
        held.add(term);
      }
    }
    return ids;
  }
}
