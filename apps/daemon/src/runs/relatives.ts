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

async function listedIn(store: RunStore, by: string): Promise<RunRecord[]> {
  const records: RunRecord[] = [];
  for await (const record of allRuns(store, { scope: "all", by })) records.push(record);
  return records;
}
