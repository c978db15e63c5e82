import { allRuns } from "./all-runs.ts";
import { INDEX } from "./indexes.ts";
import type { RunRecord, RunStore } from "./record.ts";

/** Open or closed, oldest first. A family's size is limited, so it can be read whole. */
export function childrenOf(store: RunStore, id: string): Promise<RunRecord[]> {
  return listedIn(store, INDEX.parent(id));
}

export function descendantsOf(store: RunStore, id: string): Promise<RunRecord[]> {
  return listedIn(store, INDEX.ancestor(id));
}

/** The runs that name this one in their `after`. */
export function dependentsOf(store: RunStore, id: string): Promise<RunRecord[]> {
  return listedIn(store, INDEX.after(id));
}

/** The newest run that continues or retries this one. */
export async function successorOf(store: RunStore, id: string): Promise<RunRecord | undefined> {
  return (await listedIn(store, INDEX.successor(id))).at(-1);
}

/** An id, a name (the newest run that has it) or an unambiguous id prefix. */
export function pickRun(oldestFirst: RunRecord[], reference: string): RunRecord | undefined {
  const begun = oldestFirst.filter(({ id }) => id.startsWith(reference));
  return (
    begun.find(({ id }) => id === reference) ??
    oldestFirst.findLast(({ name }) => name === reference) ??
    (begun.length === 1 ? begun[0] : undefined)
  );
}

async function listedIn(store: RunStore, by: string): Promise<RunRecord[]> {
  const records: RunRecord[] = [];
  for await (const record of allRuns(store, { scope: "all", by })) records.push(record);
  return records;
}
