import { WardenError } from "@warden/base";
import { exists } from "@warden/files";
import type { Git } from "../command/git.ts";
import { findCommit, isAncestor, treeOf } from "../repository/commits.ts";
import { withLock } from "../repository/locks.ts";
import { findBranch } from "../workspace/branch.ts";
import { isPartial } from "../workspace/partial.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { buildOnTaken } from "./build-on-taken.ts";
import { type Checkout, readWorkspace } from "./checkout.ts";
import { findConflicts } from "./conflicts.ts";
import { withReading } from "./reading.ts";
import type { SavedWork, Saving } from "./save-work.ts";
import { recordWork, transfer } from "./transfer.ts";
import { findUnfinishedRebase } from "./unfinished-rebase.ts";

interface SavingSoFar extends Omit<Saving, "keepFiles"> {
  /** Where the branch was when the run began. */
  start: string;
}

export type WorkSoFar = Pick<SavedWork, "head" | "taken" | "target" | "hasFetched">;

/**
 * Puts the workspace as it is now on its branch, while its run goes on. It changes nothing in the workspace, and keeps
 * nothing aside: the save at the run's end does that.
 */
export function saveSoFar(workspace: Workspace, saving: SavingSoFar): Promise<WorkSoFar> {
  const { dir } = workspace;
  return withLock(dir, async () => {
    if ((await isPartial(dir)) || !(await exists(dir))) throw notNow(`its workspace ${dir} is not whole`);
    return withReading(workspace, { copied: saving.copied, isLive: true }, async (reading) => {
      const { source, manifest, registration } = reading;
      // A worktree of format 1 has the branch itself checked out.
      if (registration !== null) throw notNow("its workspace was made by an older warden");
      const checkout = await readWorkspace(reading, saving);
      await requireWhole(checkout, saving.conflicts ?? []);
      const { earlier, start } = saving;
      const tip = await findBranch(source.git, workspace.branch);
      if (![null, earlier?.commit, start, checkout.start].includes(tip))
        throw notNow(`someone else has moved the branch ${workspace.branch}`);

      await transfer(reading, checkout.repository, source, [checkout.commit]);
      const built = await buildOnTaken(reading, checkout, earlier, saving);
      const head =
        tip === earlier?.commit && (await stillHolds(source.git, tip, checkout)) ? tip : built.head;
      await recordWork(reading, source, head, [], earlier?.commit);
      const hasFetched = (await findCommit(checkout.repository.git, "FETCH_HEAD")) !== null;
      return { head, taken: built.taken, target: manifest?.target ?? null, hasFetched };
    });
  });
}

async function requireWhole(checkout: Checkout, earlierConflicts: string[]): Promise<void> {
  const { unresolved } = await findConflicts(checkout, earlierConflicts);
  if (unresolved.length > 0) throw notNow(`it has files in conflict, such as ${unresolved[0]}`);
  if (await findUnfinishedRebase(checkout)) throw notNow("it is in the middle of a rebase");
  const changed = checkout.submodules.find(({ commit, start }) => commit !== start);
  if (changed) throw notNow(`it has changed the submodule ${changed.folder}`);
}

/** A commit that someone may be reviewing keeps its id until the work changes. */
async function stillHolds(git: Git, commit: string, now: Checkout): Promise<boolean> {
  if ((await treeOf(git, commit)) !== now.tree) return false;
  for (const parent of now.parents) if (!(await isAncestor(git, parent, commit))) return false;
  return true;
}

function notNow(why: string): WardenError {
  return new WardenError(
    "conflict",
    `the work so far cannot be taken, since ${why}`,
    "settle that, or end the run with `warden finish`, which saves everything",
  );
}
