import { WardenError } from "@warden/base";
import type { PullStatus } from "@warden/forges";
import { compareWithTarget, fetchBranch, findCommit } from "@warden/git";
import type { Repositories, RepositoryUse } from "../../repos/workspaces/repositories.ts";

/** The files in which a pull request cannot be merged with its base, which is at `commit`. */
export interface Conflict {
  commit: string;
  files: string[];
}

/** Asks git, since a forge names no files, and Gitea says that it cannot merge for other reasons too. */
export async function findConflict(
  repositories: Repositories,
  use: RepositoryUse,
  branch: string,
  { base, head }: PullStatus,
): Promise<Conflict | null> {
  const git = await repositories.open(use);
  const fetch = async (purpose: "fetch" | "push", name: string): Promise<string> => {
    const remote = await repositories.remoteOf(use, purpose, name);
    const found = remote && (await fetchBranch(git, remote, name));
    if (found) return found.commit;
    throw new WardenError(
      "git_failed",
      `the remote has no branch ${name}`,
      "put it back, or close the pull request",
    );
  };
  const commit = await fetch("fetch", base);
  // A reviewer may have pushed to the branch.
  const own = (await findCommit(git, head)) ?? (await fetch("push", branch));
  const { conflicts: files } = await compareWithTarget(git, { head: own, snapshot: null }, commit);
  return files.length > 0 ? { commit, files } : null;
}
