import { isClosed } from "@warden/protocol";
import { ancestorsOf } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";

/** A parent that is blocked until one of its children ends. */
export interface Wait {
  parent: string;
  child: string;
}

/** The open descendants of each run, whether or not that run is still open. */
export class OpenDescendants {
  private readonly byAncestor = new Map<string, Map<string, RunRecord>>();
  private readonly waits = new Set<Wait>();

  /** Call this for each change to a run. */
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

  /** Returns a function that ends the wait. */
  beginWait(wait: Wait): () => void {
    this.waits.add(wait);
    return () => this.waits.delete(wait);
  }

  /**
   * The queued children that may start in their parents' slots, one to a parent. So a parent that waits for its children
   * always has one under way, however full the fleet is. A child that is kept alive never ends, and so is not that one.
   * If the parent waits for one child while another, such as a server, is under way, the awaited child gets a second
   * place.
   */
  guests(taken: ReadonlyMap<string, RunRecord>, isReady: (record: RunRecord) => boolean): RunRecord[] {
    const isAwaited = ({ id, parent_id }: RunRecord): boolean =>
      [...this.waits].some(({ parent, child }) => parent === parent_id && child === id);
    return this.ancestors().flatMap((id) => {
      if (!taken.has(id)) return [];
      const children = this.of(id).filter(({ parent_id }) => parent_id === id);
      const underWay = children.filter((child) => taken.has(child.id) && !child.keep_alive);
      if (underWay.length > 1 || underWay.some(isAwaited)) return [];
      const ready = children.filter((child) => child.state === "queued" && isReady(child));
      return ready.find(isAwaited) ?? (underWay.length === 0 ? ready.slice(0, 1) : []);
    });
  }
}
