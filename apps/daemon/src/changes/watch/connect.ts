import { WardenError } from "@warden/base";
import type { Forge } from "@warden/forges";
import { type GitRun, useOf } from "../../repos/workspaces/git-run.ts";
import type { Access, Repositories } from "../../repos/workspaces/repositories.ts";
import { forgeOf } from "../publish/pull-request.ts";
import type { ChangeRecord } from "../record.ts";
import { requireDestination } from "../remotes.ts";
import type { ChangeServices } from "../services.ts";

/** The forge that has a change's pull request. */
export async function forgeOfChange(
  repositories: Repositories,
  { target }: ChangeRecord,
  run: GitRun,
  access: Access,
): Promise<Forge> {
  const use = { ...useOf(run, access), pr: true };
  return forgeOf(repositories, use, await requireDestination(repositories, use, target));
}

/** The environment that was kept for its watch, or the daemon's own if it has none. */
export function accessOfWatch(
  { pullRequests, repositories }: ChangeServices,
  { watch }: ChangeRecord,
): Access {
  if (!watch) return repositories.accessOf(undefined);
  const saved = pullRequests.environmentsOf(watch);
  if (!saved)
    throw new WardenError(
      "conflict",
      "the environment that was kept for its watch is gone",
      "watch it again",
    );
  return { env: saved.env, umask: watch.umask };
}
