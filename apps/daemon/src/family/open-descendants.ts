import { isClosed } from "@warden/protocol";
import type { RunRecord } from "../fleet/record.ts";
import { ancestorsOf } from "./lineage.ts";

/** The open runs under each run, open or closed, that has any. */
export class OpenDescendants {
  private readonly byAncestor = new Map<string, Map<string, RunRecord>>();

  /** For each change to a run. */
  notice(record: RunRecord): void {
    for (const id of ancestorsOf(record)) {
      const under = this.byAncestor.get(id) ?? new Map<string, RunRecord>();
      if (isClosed(record.state)) under.delete(record.id);
      else under.set(record.id, record);
      if (under.size > 0) this.byAncestor.set(id, under);
      else this.byAncestor.delete(id);
    }
  }

  ancestors(): string[] {
    return [...this.byAncestor.keys()];
  }

  /** Oldest first. */
  of(id: string): RunRecord[] {
    return [...(this.byAncestor.get(id)?.values() ?? [])];
  }

  /**
   * The queued children that may start in their parents' slots, one to a parent. So a parent that waits for its children
   * always has one under way, however full the fleet is. A child that is kept alive never ends, and so is not that one.
   */
  guests(taken: ReadonlyMap<string, RunRecord>, isReady: (record: RunRecord) => boolean): RunRecord[] {
    return this.ancestors().flatMap((id) => {
      if (!taken.has(id)) return [];
      const children = this.of(id).filter(({ parent_id }) => parent_id === id);
      if (children.some((child) => taken.has(child.id) && !child.keep_alive)) return [];
      return children.find((child) => child.state === "queued" && isReady(child)) ?? [];
    });
  }
}
