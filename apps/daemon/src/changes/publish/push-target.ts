import { WardenError } from "@warden/base";
import { type Git, isAncestor, listAdvances, pushBranch } from "@warden/git";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { RepositoryUse } from "../../repos/workspaces/repositories.ts";
import type { LandingChange } from "../landings.ts";
import { requireDestination } from "../remotes.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";
import { approvePush } from "./gate.ts";
import { pushSubmodules } from "./submodules.ts";

/** Begins the entry in the target's reflog. */
export const LANDED = "warden: land";

interface TargetPush {
  git: Git;
  use: RepositoryUse;
  runs: GitRun[];
  /** The target's commit before the landing, and after it. */
  onto: string;
  commit: string;
}

/** Pushes a landed commit to the target's own remote, through the same gate as any branch, and never by force. */
export async function pushTarget(
  services: ChangeServices,
  change: LandingChange,
  push: TargetPush,
): Promise<void> {
  const { git, use, runs, onto, commit } = push;
  const { target, publishBase, force } = change.landing;
  const destination = await requireDestination(services.repositories, use, target);
  const remote = destination.upstream ?? destination.remote;
  const consent = { publishBase, verify: !force };
  const secrets = await secretsOf(services, runs, use);
  const pushed = { commit: null, attempted: null, foreignPatches: [] };
  const candidate = {
    ...change,
    git,
    remote,
    upstream: null,
    target,
    base: onto,
    commit,
    pushed,
    borrowed: [...change.borrowed, onto],
    findLanded: (known: string[]) => listAdvances(git, target, LANDED, known),
    saved: { from: onto, head: commit },
  };
  const { lease, isThere } = await approvePush({ ...candidate, branch: target }, consent, secrets);
  if (isThere) return;
  if (lease !== null && !(await isAncestor(git, lease, commit)))
    throw new WardenError(
      "git_failed",
      `${target} on ${remote.url} has commits that it lacks here`,
      "pull them",
    );
  await pushSubmodules(services, runs, candidate, use, { consent, secrets });
  await pushBranch(git, remote, { branch: target, commit, lease, verify: consent.verify });
}
