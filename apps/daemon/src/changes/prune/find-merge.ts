import { isWardenError } from "@warden/base";
import { findCommit, isAncestor } from "@warden/git";
import { fetchTarget, type OpenChange } from "../open-change.ts";
import { forgeOf } from "../publish/pull-request.ts";
import { findPullBelow } from "../publish/stack.ts";
import { requireDestination } from "../remotes.ts";
import type { ChangeServices } from "../services.ts";
import type { Tip } from "../tips.ts";

/** Where a change was merged: here, on the remote, or by its pull request. Null unless that is proven. */
export async function findMerge(
  services: ChangeServices,
  open: OpenChange,
  fetch: (target: string | null) => Promise<Map<string, string>> = (target) =>
    fetchTarget(services, open, target),
): Promise<Tip["mergedInto"]> {
  const { change, git, tip } = open;
  if (tip.mergedInto !== null || tip.commits === 0) return tip.mergedInto;
  const fetched = await fetch(tip.target);
  const { mergedInto } = await services.tips.of(git, change, fetched);
  if (mergedInto !== null) return mergedInto;
  // A squash whose conflicts were resolved on the forge is like no commit of the change.
  const [name, commit] = [...fetched].at(-1) ?? [];
  return name && commit && (await isMergedOnForge(services, open)) ? { name, commit } : null;
}

async function isMergedOnForge(
  { repositories, changes }: ChangeServices,
  open: OpenChange,
): Promise<boolean> {
  const { change, tip, git } = open;
  if (change.pr === null || tip.head === null) return false;
  const use = { ...open.use, pr: true };
  try {
    const forge = await forgeOf(repositories, use, await requireDestination(repositories, use, tip.target));
    const { url, number, state, head, base } = await forge.pullStatus(change.pr.number);
    await changes.update(change.id, ({ pr }) =>
      pr?.state === state ? null : { pr: { ...pr, url, number, state } },
    );
    if (state !== "merged" || (await findPullBelow(changes, change, base)) !== null) return false;
    return (
      head === tip.head || ((await findCommit(git, head)) !== null && (await isAncestor(git, tip.head, head)))
    );
  } catch (error) {
    if (isWardenError(error)) return false;
    throw error;
  }
}
