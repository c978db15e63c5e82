import { idPostingOf, type Line, type StoredLine } from "@warden/store/internals";

/** The records as the segments leave them, without their values. */
export class Replay {
  private readonly records = new Map<string, Pick<Line, "rev" | "unique"> & { posting: string }>();
  /** Records that were written again without a higher revision. */
  private readonly diverging = new Set<string>();

  add(stored: StoredLine): void {
    const { op, id, rev, unique } = stored.line;
    if (op === "base") this.records.clear();
    else if (op === "delete") this.records.delete(id);
    else {
      if (rev <= (this.records.get(id)?.rev ?? 0)) this.diverging.add(id);
      else this.diverging.delete(id);
      this.records.set(id, {
        rev,
        posting: idPostingOf(stored),
        unique: unique?.length ? unique : undefined,
      });
    }
  }

  /** What the list of ids should hold. */
  postings(): string[] {
    return Array.from(this.records.values(), ({ posting }) => posting);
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
