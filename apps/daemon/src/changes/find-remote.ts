import { WardenError } from "@warden/base";
import { requireForge } from "@warden/forges";
import type { Change } from "@warden/protocol";
import { type GitRun, useOf } from "../repos/workspaces/git-run.ts";
import type { Repositories, RepositoryUse } from "../repos/workspaces/repositories.ts";
import { requireDestination } from "./remotes.ts";

/** Tells how far `deliver` could take a run's change. It asks git and `ssh -G` once for each repository and target, and no remote. */
export function remoteFinder(repositories: Repositories): (run: GitRun) => Promise<Change["remote"]> {
  const found = new Map<string, Promise<Change["remote"]>>();
  return (run) => {
    const key = JSON.stringify([run.git.repo, run.git.base_branch, run.project, run.internal.delivery.forge]);
    const remote =
      found.get(key) ??
      findRemote(repositories, useOf(run, repositories.accessOf(undefined)), run.git.base_branch);
    found.set(key, remote);
    return remote;
  };
}

export async function findRemote(
  repositories: Repositories,
  use: RepositoryUse,
  target: string | null,
): Promise<Change["remote"]> {
  let reached: Change["remote"] = null;
  try {
    const { remote, upstream } = await requireDestination(repositories, use, target);
    reached = { has_forge: false };
    requireForge(upstream ?? remote, await repositories.hintsOf(use, [remote, upstream]), remote);
    return { has_forge: true };
  } catch (error) {
    if (error instanceof WardenError) return reached;
    throw error;
  }
}
