import { countOf, toWardenError } from "@warden/base";
import { NO_STAT } from "../../changes/record.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { hasBranch } from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import { wasHeldBack } from "../../runs/derived.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { dependentsOf, successorOf } from "../../runs/relatives.ts";
import { presentDependencies } from "./present.ts";

/**
 * Once a run that its dependencies held back has been retried, retries those that failed behind it. One that would fail
 * again for another dependency is left for the retry of that. Gives what the user should be told.
 */
export async function bringBack(
  services: ChangeServices,
  store: RunStore,
  retried: RunRecord,
  retry: (run: RunRecord) => Promise<RunRecord>,
): Promise<string[]> {
  if (!wasHeldBack(retried)) return [];
  await discardEmptyChange(services, retried);
  if ((await presentDependencies(services, store, retried)).hasFailed) return [];
  const replaced = [retried];
  const names: string[] = [];
  const refusals: string[] = [];
  for (const earlier of replaced) {
    for (const run of await runsBehind(services, store, earlier)) {
      if (!wasHeldBack(run) || (await successorOf(store, run.id))) continue;
      try {
        if ((await presentDependencies(services, store, run)).hasFailed) continue;
        const { id, name } = await retry(run);
        names.push(name ?? id);
        replaced.push(run);
        await discardEmptyChange(services, run);
      } catch (error) {
        const { message, nextStep } = toWardenError(error);
        refusals.push(`${runLabel(run)} was not brought back: ${message}; ${nextStep}`);
      }
    }
  }
  const told = `this also brings back ${countOf(names.length, "run")} behind it: ${listFiles(names)}`;
  return names.length > 0 ? [told, ...refusals] : refusals;
}

/** Those that name the run, or an earlier try of it. */
async function runsBehind({ fleet }: ChangeServices, store: RunStore, last: RunRecord): Promise<RunRecord[]> {
  const behind: RunRecord[] = [];
  let run: RunRecord | null = last;
  while (run) {
    behind.push(...(await dependentsOf(store, run.id)));
    run = run.retried_from === null ? null : await fleet.find(run.retried_from);
  }
  return behind;
}

/** The retry has a change of its own, and the old one would stay listed as blocked with nothing in it. */
async function discardEmptyChange({ changes }: ChangeServices, run: RunRecord): Promise<void> {
  if (!hasBranch(run)) return;
  const closed = { state: "discarded", head: null, commits: 0, stat: NO_STAT } as const;
  await changes.update((await changes.of(run)).id, ({ runs }) => (runs.length === 1 ? { closed } : null));
}
