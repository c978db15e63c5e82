import { isWardenError } from "@warden/base";
import { type Diff, listCommits, withCommitDiff, withWorkspaceDiff } from "@warden/git";
import { openChange } from "../../changes/open-change.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { type GitRun, hasBranch, ownAccess } from "../../repos/workspaces/git-run.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import type { RunRecord } from "../../runs/record.ts";

/** What a change has so far. */
export interface BranchSoFar {
  /** The subjects of those that are saved, the oldest first. */
  commits: string[];
  /** As the workspace has them, committed or not. */
  files: string[];
}

/** Null if the run has no branch, or git cannot tell. The agent can still look for itself. */
export async function readBranch(services: ChangeServices, run: RunRecord): Promise<BranchSoFar | null> {
  if (!hasBranch(run)) return null;
  return read(services, run).catch((error: unknown) => {
    if (isWardenError(error, "git_failed", "not_found")) return null;
    throw error;
  });
}

async function read(services: ChangeServices, run: GitRun): Promise<BranchSoFar> {
  const access = ownAccess(services, run);
  const { git, tip, change } = await openChange(services, run, access);
  const commits = tip.head === null ? [] : await listCommits(git, [tip.end], [tip.from]);
  // Only an earlier attempt can have left anything in the workspace that the branch lacks.
  const contents = { copied: run.internal.delivery.copied, known: [run.git.base, change.from] };
  const live =
    run.attempt > 1 && (await withWorkspaceDiff(workspaceFor(services, run, access), contents, pathsIn));
  const files = live || (tip.head === null ? [] : await withCommitDiff(git, [tip.from, tip.end], pathsIn));
  return { commits: commits.map(({ id, subject }) => `${id.slice(0, 12)} ${subject}`), files };
}

async function pathsIn(diff: Diff): Promise<string[]> {
  return (await diff.files()).map(({ path }) => path);
}
