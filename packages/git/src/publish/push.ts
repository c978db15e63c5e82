import type { Git } from "../command/git.ts";
import { fetchBranch } from "../remote/branches.ts";
import { pushLargeFiles } from "../remote/large-files.ts";
import { type Remote, reach } from "../remote/remote.ts";
import { isAncestor } from "../repository/commits.ts";

export interface Push {
  branch: string;
  commit: string;
  /** The push is refused unless the remote's branch is still here. Null if it must not exist. */
  lease: string | null;
  /** Whether the user's pre-push hook has its say. */
  verify: boolean;
}

export async function pushBranch(
  git: Git,
  remote: Remote,
  { branch, commit, lease, verify }: Push,
): Promise<void> {
  // First, or the branch would point to files that no one else can get.
  await pushLargeFiles(git, remote, commit);
  const ref = `refs/heads/${branch}`;
  const options = [
    "--quiet",
    "--no-follow-tags",
    "--recurse-submodules=no",
    `--force-with-lease=${ref}:${lease ?? ""}`,
  ];
  try {
    await reach({ ...git, runsHooks: verify }, remote, [
      "push",
      ...options,
      "--",
      remote.target,
      `${commit}:${ref}`,
    ]);
  } catch (error) {
    // A killed daemon's push goes on by itself, and can get there first.
    const theirs = await fetchBranch(git, remote, branch).catch(() => null);
    if (theirs === null || theirs.commit === lease || !(await isAncestor(git, commit, theirs.commit)))
      throw error;
  }
}
