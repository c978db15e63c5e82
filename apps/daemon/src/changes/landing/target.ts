import { isRepoUrl, isWardenError, toWardenError } from "@warden/base";
import { advanceBranch, fetchBranch, findBranch, type Git, isAncestor } from "@warden/git";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { RepositoryUse } from "../../repos/workspaces/repositories.ts";
import type { LandingChange } from "../landings.ts";
import { LANDED, pushTarget } from "../publish/push-target.ts";
import type { ChangeServices } from "../services.ts";

export interface Place {
  git: Git;
  use: RepositoryUse;
  runs: GitRun[];
}

/** The target's present commit. For a URL it is the remote's, and so it is where the target is to be pushed and that is ahead. */
export async function findOnto(
  { repositories }: ChangeServices,
  { repo, landing }: LandingChange,
  { git, use }: Place,
): Promise<string | null> {
  const own = isRepoUrl(repo) ? null : await findBranch(git, landing.target);
  if (own !== null && !landing.push) return own;
  const remote =
    isRepoUrl(repo) || own !== null ? await repositories.remoteOf(use, "fetch", landing.target) : null;
  const theirs = (remote && (await fetchBranch(git, remote, landing.target)))?.commit ?? null;
  return theirs !== null && (own === null || (await isAncestor(git, own, theirs))) ? theirs : own;
}

/** Makes the commit the target, unless that has moved from `onto`. It gives what stands in the way for now, if anything does. */
export async function moveTarget(
  services: ChangeServices,
  change: LandingChange,
  place: Place,
  { onto, commit }: { onto: string; commit: string },
): Promise<string | null> {
  const { git } = place;
  const { target: branch } = change.landing;
  if (isRepoUrl(change.repo)) {
    await pushTarget(services, change, { ...place, onto, commit }).catch(async (error: unknown) => {
      if (!isWardenError(error) || (await findOnto(services, change, place)) === onto) throw error;
    });
    return null;
  }
  const from = await findBranch(git, branch);
  if (from === null || (from !== onto && !(change.landing.push && (await isAncestor(git, from, onto)))))
    return null;
  const advanced = await advanceBranch(git, {
    branch,
    from,
    to: commit,
    message: `${LANDED} ${change.branch}`,
  });
  return typeof advanced === "string" ? null : advanced.busy;
}

/** For a local target that is to be pushed. The change has landed whatever comes of it, so a failure is only told. */
export async function pushAfterLanding(
  services: ChangeServices,
  change: LandingChange,
  place: Place,
  landed: { onto: string; commit: string },
): Promise<string | null> {
  const { target, push } = change.landing;
  if (!push || isRepoUrl(change.repo)) return null;
  try {
    await pushTarget(services, change, { ...place, ...landed });
    return null;
  } catch (error) {
    return `${target} was not pushed: ${toWardenError(error).message}; push it yourself`;
  }
}
