import fs from "node:fs/promises";
import { inspectAfterRestart } from "@warden/git";
import { runFolder } from "@warden/run-folder";
import { describeLoss, saveRun } from "../../changes/save-run.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { type GitRun, requireBranch, withWarnings } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import { withWorkLost } from "../../runs/check-progress.ts";
import { amend } from "../../runs/transitions.ts";
import { clearHome } from "../sandbox/home.ts";

const REMADE = "a power cut damaged its workspace, so that was made again from what could be saved";

/**
 * Checks a workspace before another attempt uses it. If a power cut has broken it, its work is saved and the record is
 * left with no workspace, so that a new one is made.
 */
export async function recoverWorkspace(
  services: ChangeServices,
  run: GitRun,
  access: Access,
): Promise<GitRun> {
  const { fleet, dataDir } = services;
  const damage = await inspectAfterRestart(workspaceFor(services, run, access), run.internal.delivery.copied);
  if (!damage.isBroken && damage.emptied.length === 0) return run;

  const saved = damage.isBroken ? await saveRun(services, run, access) : null;
  const loss = saved?.loss ?? describeLoss(damage.emptied);
  const warnings = saved ? [REMADE, loss, ...saved.warnings] : [loss];
  if (saved) {
    await fs.rm(runFolder(dataDir.runs, run.id).setupDone, { force: true });
    if (run.sandboxed) await clearHome(services, run);
  }
  const recorded = await fleet.update(run.id, (current) => {
    const warned = withWarnings(withWorkLost(current), warnings);
    if (!saved) return warned;
    return amend(warned, {
      git: { ...saved.git, workspace: null },
    });
  });
  return requireBranch(recorded ?? run);
}
