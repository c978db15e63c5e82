import { countOf } from "@warden/base";
import { saveWork } from "@warden/git";
import type { RunGit } from "@warden/protocol";
import type { DeliveryParts, GitRun } from "../repos/workspaces/git-run.ts";
import { type FilesKept, keepRunFiles } from "../repos/workspaces/kept-files.ts";
import { listFiles } from "../repos/workspaces/list-files.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import { commitMessage } from "./messages.ts";

export interface SavedRun {
  git: RunGit;
  /** What a power cut may have cost, if one has. */
  loss: string | null;
  warnings: string[];
}

/** Takes everything out of the run's workspace, which stays until the record has what this gives. */
export async function saveRun(parts: DeliveryParts, run: GitRun, access: Access): Promise<SavedRun> {
  const workspace = workspaceFor(parts, run, access);
  const { copied, conflicts: earlier } = run.internal.delivery;
  let ignored: FilesKept = { files: 0, dropped: 0, warnings: [] };
  const { head, commits, kept, conflicts, hasLostWrites, emptied, warnings } = await saveWork(workspace, {
    message: commitMessage(run),
    date: new Date(run.ended_at ?? run.internal.ending?.at ?? run.state_since),
    copied,
    conflicts: earlier,
    async keepFiles(candidates) {
      ignored = await keepRunFiles(parts, run, workspace.dir, candidates);
    },
  });
  const { files, dropped } = ignored;
  return {
    git: { ...run.git, head, commits, error: null, kept: { refs: kept.length, files, dropped }, conflicts },
    loss: hasLostWrites || emptied.length > 0 ? describeLoss(emptied) : null,
    warnings: [...warnings, ...ignored.warnings],
  };
}

export function describeConflicts(run: GitRun, files: string[]): string {
  return `it left ${countOf(files.length, "file")} in conflict: ${listFiles(files)}; its work is saved, and \`warden continue ${run.id}\` can resolve that`;
}

export function describeLoss(emptied: string[]): string {
  const named = emptied.length > 0 ? `; these files were empty afterwards: ${listFiles(emptied)}` : "";
  return `the machine went down before its work was on the disk, so what it had not committed may be lost${named}`;
}
