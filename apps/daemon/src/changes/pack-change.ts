import { packCommits } from "@warden/git";
import { ownAccess, requireBranch } from "../repos/workspaces/git-run.ts";
import type { RunRecord } from "../runs/record.ts";
import { noCommit, openChange, requireHead } from "./open-change.ts";
import type { ChangeServices } from "./services.ts";

/** The commits of a run's change, beyond its base, or for a child beyond its parent's. */
export async function packChange(
  services: ChangeServices,
  record: RunRecord,
  reviewed: string | undefined,
): Promise<AsyncIterable<Buffer>> {
  const run = requireBranch(record);
  const { git, change, tip } = await openChange(services, run, ownAccess(services, run));
  requireHead(change, tip.head, reviewed);
  if (tip.head === null) throw noCommit(run, "take");
  // A dependency that was merged moves a child's base on, beyond what a sandboxed parent was given.
  const parent = run.parent_id === null ? null : (await services.fleet.find(run.parent_id))?.git;
  return packCommits(git, tip.head, [parent?.repo === run.git.repo ? parent.base : run.git.base]);
}
