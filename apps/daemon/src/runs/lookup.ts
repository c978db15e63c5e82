import { abridge, badInput, closestHint, WardenError } from "@warden/base";
import { isClosed } from "@warden/protocol";
import type { Fleet } from "./fleet.ts";
import { INDEX } from "./indexes.ts";
import type { RunRecord, RunStore } from "./record.ts";

const CANDIDATES_SHOWN = 5;
const RUNS_SEARCHED_FOR_A_SLIP = 200;

/** An id, a name (the newest run that has it) or an unambiguous id prefix. */
export async function resolveRun(fleet: Fleet, store: RunStore, reference: string): Promise<RunRecord> {
  const byId = await fleet.find(reference);
  if (byId) return byId;

  const named = await store.listRuns({
    scope: "all",
    by: INDEX.name(reference),
    order: "descending",
    limit: 1,
  });
  const [newest] = named.entries;
  if (newest && isClosed(newest.value.state)) return fleet.get(newest.id) ?? newest.value;

  const ids = newest ? [newest.id] : await store.findRunIds(reference, CANDIDATES_SHOWN);
  if (ids.length > 1) {
    throw badInput(
      `"${reference}" begins the ids of several runs, among them ${ids.join(", ")}`,
      "give more of the id",
    );
  }
  const found = ids[0] === undefined ? null : await fleet.find(ids[0]);
  if (found) return found;
  throw await unknownRun(store, reference);
}

/** How to name a run in a message. */
export function runLabel({ id, name }: RunRecord): string {
  return name === null ? `run ${id}` : `run ${id} (${JSON.stringify(abridge(name, 60))})`;
}

async function unknownRun(store: RunStore, reference: string): Promise<WardenError> {
  const { entries } = await store.listRuns({
    scope: "all",
    by: INDEX.created,
    order: "descending",
    limit: RUNS_SEARCHED_FOR_A_SLIP,
  });
  const hint = closestHint(
    reference,
    entries.flatMap(({ id, value }) => (value.name === null ? [id] : [value.name, id])),
  );
  return new WardenError(
    "not_found",
    `no run is named ${JSON.stringify(abridge(reference, 200))}${hint}`,
    "list the runs with `warden ls --all`",
  );
}
