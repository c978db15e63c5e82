import type { ChangeServices } from "../../changes/services.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { successorOf } from "../../runs/relatives.ts";
import { standingOf } from "./standing.ts";

export interface PresentDependencies {
  ids: string[];
  hasFailed: boolean;
}

/** A run's dependencies as they now stand: one that failed gives way to the run that has retried or continued it since. */
export async function presentDependencies(
  services: ChangeServices,
  store: RunStore,
  { after = [] }: RunRecord,
): Promise<PresentDependencies> {
  const present: PresentDependencies = { ids: [], hasFailed: false };
  for (const id of after) {
    let run = await services.fleet.find(id);
    while (run && (await standingOf(services, run)).kind === "failed") {
      const successor = await successorOf(store, run.id);
      present.hasFailed ||= !successor;
      if (!successor) break;
      run = successor;
    }
    present.ids.push(run?.id ?? id);
  }
  return present;
}
