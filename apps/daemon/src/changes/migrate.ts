import { type GitRun, hasBranch } from "../repos/workspaces/git-run.ts";
import { allRuns } from "../runs/all-runs.ts";
import { changeIdOf } from "../runs/derived.ts";
import { INDEX } from "../runs/indexes.ts";
import type { RunStore } from "../runs/record.ts";
import { toEntry } from "./indexes.ts";
import { type ChangeRecord, NO_STAT, newChange, withRun } from "./record.ts";

/** No change can have this id. It is among the changes so that a collection that was lost is made again. */
const DONE = "migrated";
const CHANGES_PER_COMMIT = 500;

/** Gives the runs of format 1 their changes, once. It alters no run, and a start that was killed midway repeats it. */
export async function migrateChanges(store: RunStore): Promise<void> {
  const documents = store.documents<ChangeRecord | true>("changes");
  if (await documents.get(DONE)) return;
  const changes = new Map<string, ChangeRecord>();
  for await (const run of allRuns(store, { scope: "all", by: INDEX.created })) {
    if (!hasBranch(run)) continue;
    const id = changeIdOf(run.git);
    changes.set(id, withEarlierRun(changes.get(id) ?? newChange(run), run));
  }
  const missing: ChangeRecord[] = [];
  for (const change of changes.values())
    if (!(await documents.get(change.id))) missing.push({ ...change, rev: 1 });
  for (let at = 0; at < missing.length; at += CHANGES_PER_COMMIT)
    await documents.put(...missing.slice(at, at + CHANGES_PER_COMMIT).map(toEntry));
  await documents.put({ id: DONE, rev: 1, keys: {}, unique: [], value: true });
}

/** Adds a run, with all that its own record tells of the branch. */
export function withEarlierRun(earlier: ChangeRecord, run: GitRun): ChangeRecord {
  const change = withWorkOf(earlier, run);
  // A discard is an event of whichever run it named, and it stands until a run joins the change or the change is merged.
  let discard =
    earlier.closed?.state === "discarded" && earlier.updatedAt >= run.created_at
      ? { head: earlier.closed.head, time: earlier.updatedAt }
      : null;
  for (const { time, data } of run.internal.lateEvents ?? []) {
    if (!("step" in data) || (discard && time < discard.time)) continue;
    if (data.step === "discarded") discard = { head: data.head, time };
    if (data.step === "merged" || data.step === "landed") discard = null;
  }
  if (discard === null) return change;
  const closed = { state: "discarded", head: discard.head, commits: run.git.commits, stat: NO_STAT } as const;
  return { ...change, closed, updatedAt: discard.time };
}

function withWorkOf(earlier: ChangeRecord, run: GitRun): ChangeRecord {
  const { git, internal } = run;
  const { copied, mergedAs, saved } = internal.delivery;
  const change = { ...withRun(earlier, run), updatedAt: run.ended_at ?? run.created_at };
  change.copied = [...new Set([...change.copied, ...copied])];
  if (git.head === null) return change;

  Object.assign(change, {
    head: git.head,
    savedBy: run.id,
    from: saved?.from ?? git.base,
    conflicts: git.conflicts ?? [],
  });
  if (git.pushed) change.pushed = { ...change.pushed, commit: git.head };
  if (git.pr_url !== null) {
    change.pr = { url: git.pr_url, number: Number(/\d+$/.exec(git.pr_url)?.[0] ?? 0), state: "open" };
    change.proposed = change.runs.length;
  }
  change.isPruned =
    internal.lateEvents?.some(({ data }) => "step" in data && data.step === "pruned") ?? false;
  if (mergedAs === undefined && !change.isPruned) return change;
  const closed = { state: "merged", head: git.head, commits: git.commits, stat: NO_STAT } as const;
  return {
    ...change,
    closed: { ...closed, ...(mergedAs && { mergedAs: { commit: mergedAs, branch: null } }) },
  };
}
