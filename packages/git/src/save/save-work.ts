import fs from "node:fs/promises";
import path from "node:path";
import { exists } from "@warden/files";
import { WardenError } from "@warden/protocol";
import { ask, type Git } from "../command/git.ts";
import { countCommits } from "../repository/commits.ts";
import { requireCommonDir } from "../repository/find.ts";
import { findBranch, moveBranch, unlockBranch } from "../workspace/branch.ts";
import type { Workspace } from "../workspace/create.ts";
import { isPartial } from "../workspace/partial.ts";
import { commonDirOf, findRegistration, registrationOf } from "../workspace/registration.ts";
import { commitFiles, detachHead, type OpenWorkspace, recoverHead } from "./commit-files.ts";
import { absorb } from "./merge.ts";
import { findStrays } from "./strays.ts";
import { saveSubmodules } from "./submodule-work.ts";

export interface SavedWork {
  head: string;
  /** How many commits the branch has beyond the base. */
  commits: number;
}

export interface Saving extends Workspace {
  message: string;
  /** Paths that stay out of the commit, ignored or not. */
  copied?: string[];
}

/**
 * Puts all of the run's work on its branch, once the run has no process left. It can be repeated.
 * When it throws, the workspace may hold the only copy of some work.
 */
export async function saveWork(options: Saving): Promise<SavedWork> {
  const { workspace, base } = options;
  if ((await isPartial(workspace)) || !(await exists(workspace))) return readSavedWork(options);

  const open = await openWorkspace(options);
  try {
    // First, so that the branch records their new commits. Where that fails, everything else is still saved.
    const [submodules] = await Promise.allSettled([saveSubmodules(open.git, options)]);
    const head = await gatherOnBranch(open, options);
    if (submodules.status === "rejected") throw submodules.reason;
    return await describe(open.git, base, head);
  } finally {
    await fs.rm(open.scratch, { recursive: true, force: true });
  }
}

export async function gatherOnBranch(
  open: OpenWorkspace,
  { base, branch, message, copied }: Saving,
): Promise<string> {
  const { git, registration, scratch } = open;
  const before = await findBranch(git, branch);
  await recoverHead(open, before ?? base);
  const files = await commitFiles(open, base, message, copied);

  let head = await absorb(git, scratch, files, { commit: before ?? base, what: branch });
  for (const stray of await findStrays(git, registration, branch)) {
    head = await absorb(git, scratch, head, stray);
  }

  // HEAD must end on a commit with the workspace's files, or a repeat would save the difference as new work.
  // Any other branch that is checked out may be the user's, and stays where it is.
  const isOnBranch = (await ask(git, ["symbolic-ref", "--quiet", "HEAD"])) === `refs/heads/${branch}`;
  if (!isOnBranch || head !== files) await detachHead(git, files);
  if (head !== before) await moveBranch(git, branch, before, head);
  return head;
}

async function openWorkspace({ repo, workspace, branch, env, umask }: Workspace): Promise<OpenWorkspace> {
  const registration = await registrationOf(workspace);
  if (registration === null) {
    throw new WardenError(
      "git_failed",
      `${workspace} is no longer a worktree of ${repo}: its .git file or the repository was moved or deleted`,
      `copy the files out of it, or run \`git worktree repair\` in the repository`,
    );
  }
  const scratch = path.join(registration, "warden-scratch");
  for (const leftover of [scratch, path.join(registration, "HEAD.lock")]) {
    await fs.rm(leftover, { recursive: true, force: true });
  }
  await unlockBranch(commonDirOf(registration), branch);
  await fs.mkdir(scratch);
  const pinned = { GIT_DIR: registration, GIT_WORK_TREE: workspace };
  return { git: { dir: workspace, env, umask, pinned }, registration, scratch };
}

/** For a workspace that was removed, or that no run has been in. */
export async function readSavedWork({ repo, base, branch, workspace, env }: Workspace): Promise<SavedWork> {
  const git = { dir: repo, env };
  const commonDir = await requireCommonDir(repo, { env });
  const head = await findBranch(git, branch);
  if (await isPartial(workspace)) return describe(git, base, head ?? base);
  if (head !== null && (await findRegistration(commonDir, workspace)) === null)
    return describe(git, base, head);
  throw new WardenError(
    "git_failed",
    `the workspace ${workspace} is gone, and its work is not known to be on ${branch}`,
    head === null
      ? `look for its commits with \`git fsck --lost-found\` in ${repo}`
      : `put the folder back if it was moved; what the run committed to ${branch} is still there`,
  );
}

export async function describe(git: Git, base: string, head: string): Promise<SavedWork> {
  return { head, commits: await countCommits(git, base, head) };
}
