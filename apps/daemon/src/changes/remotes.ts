import { WardenError } from "@warden/base";
import type { Remote } from "@warden/git";
import type { Repositories, RepositoryUse } from "../repos/workspaces/repositories.ts";

export interface Destination {
  /** Where the branch is pushed. */
  remote: Remote;
  /** Where the target is, if that is another repository. A pull request goes there. */
  upstream: Remote | null;
}

export async function requireDestination(
  repositories: Repositories,
  use: RepositoryUse,
  target: string | null,
): Promise<Destination> {
  const remote = await repositories.remoteOf(use, "push");
  if (!remote)
    throw new WardenError(
      "conflict",
      `${use.repo} has no remote to push to`,
      "add one there with `git remote add origin URL`",
    );
  const upstream = await repositories.remoteOf(use, "fetch", target);
  return { remote, upstream: upstream?.name === remote.name ? null : upstream };
}
