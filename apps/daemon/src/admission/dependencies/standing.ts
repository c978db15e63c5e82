import { isClosed } from "@warden/protocol";
import { openChange } from "../../changes/open-change.ts";
import { findMerge } from "../../changes/prune/find-merge.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { hasBranch, ownAccess } from "../../repos/workspaces/git-run.ts";
import type { Handover, RunRecord } from "../../runs/record.ts";

export type Standing =
  | { kind: "pending" }
  /** `why` goes on from the name of `run`, as in "was cancelled". */
  | { kind: "failed"; run: RunRecord; why: string }
  | ({ kind: "done" } & Handover);

/** How a dependency stands. One that has a branch stands for its whole change. It throws if git cannot be asked. */
export async function standingOf(services: ChangeServices, dependency: RunRecord): Promise<Standing> {
  if (!hasBranch(dependency)) return byOutcome(dependency, null, false);
  const change = await services.changes.of(dependency);
  const latest = (await services.changes.runsOf(change)).at(-1) ?? dependency;
  if (change.landing || change.watch?.land) return { kind: "pending" };
  if (!isClosed(latest.state) || change.head === null) return byOutcome(latest, null, false);

  const open = await openChange(services, latest, ownAccess(services, latest));
  const { tip } = open;
  // What the forge has merged is not here until the target is fetched.
  const merge = change.pr?.state === "merged" ? await findMerge(services, open) : tip.mergedInto;
  if (merge) return { kind: "done", runId: latest.id, commit: merge.commit, isOnTarget: true };
  if (change.closed?.state === "discarded" && change.closed.commits > 0)
    return { kind: "failed", run: latest, why: "was discarded" };
  if (change.blocked?.head === tip.head && !change.watch)
    return { kind: "failed", run: latest, why: `did not land (${change.blocked.reason})` };
  return byOutcome(latest, tip.head, tip.commits === 0);
}

function byOutcome(run: RunRecord, commit: string | null, isOnTarget: boolean): Standing {
  if (!isClosed(run.state)) return { kind: "pending" };
  if (run.state === "succeeded") return { kind: "done", runId: run.id, commit, isOnTarget };
  return { kind: "failed", run, why: run.state === "cancelled" ? "was cancelled" : `failed (${run.reason})` };
}
