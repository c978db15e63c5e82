import { runMsOf } from "@warden/presentation";
import type { ComparedChange } from "@warden/protocol";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import { showChanges } from "./list.ts";
import type { ChangeRecord } from "./record.ts";
import type { ChangeServices } from "./services.ts";

/** `warden compare`: the change of each of these runs once, in their order. */
export async function compareChanges(services: ChangeServices, named: GitRun[]): Promise<ComparedChange[]> {
  const records = new Map<string, ChangeRecord>();
  for (const run of named) {
    const record = await services.changes.of(run);
    records.set(record.id, record);
  }
  const compared: ComparedChange[] = [];
  for (const change of await showChanges(services, [...records.values()])) {
    const runs = await services.changes.runsOf(records.get(change.id) as ChangeRecord);
    const times = runs.flatMap((run) => runMsOf(run) ?? []);
    compared.push({
      ...change,
      model: runs.findLast(({ command }) => command === null)?.model ?? null,
      run_time_ms: times.length === 0 ? null : times.reduce((total, each) => total + each),
      verdicts: runs.findLast(({ verdicts }) => verdicts.length > 0)?.verdicts ?? [],
    });
  }
  return compared;
}
