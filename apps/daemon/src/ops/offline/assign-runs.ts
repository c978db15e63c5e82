import type { Environment, OfflineTools } from "@warden/protocol";
import type { ProjectRecord } from "../../repos/projects/projects.ts";
import { repositoryKey } from "../../repos/projects/repository-key.ts";
import { allRuns } from "../../runs/all-runs.ts";
import { INDEX, toEntry } from "../../runs/indexes.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import { forgetSettled } from "../../spend/settled.ts";

type Result = OfflineTools["reconcileMembership"]["result"];

const RUNS_PER_COMMIT = 500;

/** Gives each run that has no project to the one whose repository it used. No daemon may be running. */
export async function assignRuns(store: RunStore, env: Environment): Promise<Result> {
  const projects = (await store.documents<ProjectRecord>("projects").list()).map(({ value }) => value);
  const keys = new Map<string, string>();
  const result: Result = { assigned: [], ambiguous: [] };

  async function ownersOf(repo: string): Promise<string[]> {
    // A repository that git refuses can still be recognised by its path.
    const key = keys.get(repo) ?? (await repositoryKey(repo, env).catch(() => repo));
    keys.set(repo, key);
    const owners = projects.filter((each) => each.repositoryKey === key || each.project.repo === repo);
    return owners.map(({ project }) => project.name);
  }

  async function save(records: RunRecord[], closed: boolean): Promise<void> {
    if (records.length === 0) return;
    if (result.assigned.length === 0) await forgetSettled(store);
    await store.saveRuns(records.map((record) => ({ entry: toEntry(record), closed, transitions: [] })));
    result.assigned.push(...records.map(({ id }) => id));
  }

  for (const scope of ["open", "closed"] as const) {
    const changed: RunRecord[] = [];
    for await (const record of allRuns(store, { scope, by: INDEX.created })) {
      const [project, rival] = record.project === null ? await ownersOf(record.git?.repo ?? record.cwd) : [];
      if (rival) result.ambiguous.push(record.id);
      else if (project) changed.push(amend(record, { project, internal: { rev: record.internal.rev + 1 } }));
      if (changed.length === RUNS_PER_COMMIT) await save(changed.splice(0), scope === "closed");
    }
    await save(changed, scope === "closed");
  }
  return result;
}
