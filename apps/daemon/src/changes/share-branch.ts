import { importBranch } from "@warden/git";
import { originalOf } from "@warden/run-folder";
import { type GitRun, hasBranch, ownAccess, type WorkspaceServices } from "../repos/workspaces/git-run.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";

/** Lets the runs above a child merge its work: each local one that is still open gets its saved branch. */
export async function shareBranchWithAncestors(
  services: WorkspaceServices,
  { git, internal }: GitRun,
): Promise<void> {
  for (const id of internal.lineage?.ancestors ?? []) {
    const ancestor = services.fleet.get(id);
    if (git.head === null || !ancestor || !hasBranch(ancestor) || ancestor.git.repo !== git.repo) continue;
    const workspace = workspaceFor(services, ancestor, ownAccess(services, ancestor));
    await importBranch(
      workspace,
      git.branch,
      git.head,
      ancestor.internal.check && [originalOf(workspace.dir)],
    );
  }
}
