import { WardenError } from "@warden/base";
import { createWorkspace, deleteBranch, findBranch, type Workspace } from "@warden/git";
import type { OpenChange } from "../../changes/open-change.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { amendDelivery, type GitRun, requireBranch } from "../../repos/workspaces/git-run.ts";
import { INSTRUCTION_FILES } from "../../repos/workspaces/instruction-files.ts";
import { restoreRunFiles } from "../../repos/workspaces/kept-files.ts";
import { findTarget } from "../../repos/workspaces/starting-point.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import { directoryOf, type Place, workspaceIdOf } from "./place.ts";

/** Makes a place's workspace as a follow-up's would be. It asks no remote, and leaves the branch as it is. */
export async function makeWorkspace(
  services: ChangeServices,
  place: Place,
  run: GitRun,
  { change, git, tip }: OpenChange,
): Promise<{ start: string; copied: string[]; warnings: string[] }> {
  const { branch } = change;
  if (tip.head === null) {
    const nextStep = "start afresh with `warden run`";
    throw new WardenError("conflict", `the branch ${branch} has no commit that git still has`, nextStep);
  }
  const workspace = workspaceAt(services, place, run);
  const unfetched = requireBranch(amendDelivery(run, { followsRemote: false }));
  const wasPruned = (await findBranch(git, branch)) === null;
  const created = await createWorkspace(workspace, {
    start: tip.head,
    target: await findTarget(git, unfetched, change, run.git.base, async () => null),
    copy: run.internal.delivery.copy,
    copiedBefore: change.copied,
    rebase: change.rebase,
    instructionFiles: run.sandboxed ? [] : INSTRUCTION_FILES,
    subdirectory: run.internal.subdirectory,
    restore: (copied) => restoreRunFiles(services, run, change, workspace.dir, copied),
  });
  if (wasPruned) await deleteBranch(git, branch, created.start);
  return created;
}

export function workspaceAt(services: ChangeServices, place: Place, run: GitRun): Workspace {
  const workspace = workspaceFor(services, run, place.access);
  return { ...workspace, id: workspaceIdOf(place), dir: directoryOf(services.dataDir, place) };
}
