import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf } from "@warden/files";
import { WardenError } from "@warden/protocol";
import { type Git, type GitOptions, pin, run } from "../command/git.ts";
import { requireCommonDir } from "../repository/find.ts";
import { identityEnv } from "../repository/identity.ts";
import { inTurn } from "../repository/turns.ts";
import { deleteBranch, findBranch, moveBranch, unlockBranch } from "./branch.ts";
import { isPartial, whilePartial } from "./partial.ts";
import { findRegistration } from "./registration.ts";
import { discard, removeWorkspace } from "./remove.ts";

export interface Workspace extends GitOptions {
  repo: string;
  /** The id of the commit that the run starts from. */
  base: string;
  branch: string;
  /** An absolute path. */
  workspace: string;
}

/**
 * Makes a worktree on `branch`, and gives the variables of `identityEnv`.
 * A repeat starts afresh, so this must not be called once the run has been launched.
 */
export async function createWorkspace(options: Workspace): Promise<{ env: Record<string, string> }> {
  const { repo, base, branch, workspace, env, umask } = options;
  const git = { dir: repo, env, umask };
  const commonDir = await requireCommonDir(repo, { env });
  await refuseBlockedBranch(git, branch);
  await refuseForeignFolder(commonDir, workspace);

  await fs.mkdir(path.dirname(workspace), { recursive: true });
  const isNew = (await findBranch(git, branch)) === null;
  try {
    await whilePartial(workspace, async () => {
      await discard(commonDir, workspace);
      await unlockBranch(commonDir, branch);
      if (isNew) await moveBranch(git, branch, null, base);
      await checkOut(git, commonDir, options);
    });
  } catch (error) {
    // The first failure is the one to report. What this leaves, `removeWorkspace` can still remove.
    await undo(git, options, isNew).catch(() => {});
    throw error;
  }
  return { env: await identityEnv(workspace, { env }) };
}

async function checkOut(git: Git, commonDir: string, { branch, workspace }: Workspace): Promise<void> {
  // `saveWork` reads HEAD's log to find commits that the agent left behind.
  const add = [
    "-c",
    "core.logAllRefUpdates=true",
    "worktree",
    "add",
    "--no-checkout",
    "--",
    workspace,
    branch,
  ];
  await inTurn(commonDir, () => run(git, add));
  const inside = pin({ ...git, dir: workspace }, { GIT_DIR: path.join(workspace, ".git") });
  await run(inside, ["read-tree", "--reset", "-u", "HEAD"]);
}

async function undo(git: Git, options: Workspace, isNewBranch: boolean): Promise<void> {
  await removeWorkspace(options);
  if (isNewBranch) await deleteBranch(git, options.branch, options.base);
}

export async function refuseBlockedBranch(git: Git, branch: string): Promise<void> {
  const folder = path.posix.dirname(branch);
  if ((await findBranch(git, folder)) === null) return;
  throw new WardenError(
    "conflict",
    `${git.dir} has a branch named "${folder}", so git cannot make the branch ${branch}`,
    `rename it there with \`git branch -m ${folder} ${folder}-old\``,
  );
}

async function refuseForeignFolder(commonDir: string, workspace: string): Promise<void> {
  if ((await entriesOf(workspace)).length === 0 || (await isPartial(workspace))) return;
  if ((await findRegistration(commonDir, workspace)) !== null) return;
  throw new WardenError(
    "conflict",
    `${workspace} holds files and is not a workspace of this repository`,
    "move that folder away, then try again",
  );
}
