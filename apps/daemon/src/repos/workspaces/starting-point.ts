import { isRepoUrl, WardenError } from "@warden/base";
import {
  type Contents,
  checkedOutBranches,
  findBranch,
  findCommit,
  type Git,
  guessDefaultBranch,
  isAncestor,
  keepAside,
  moveBranch,
} from "@warden/git";
import { changeIdOf } from "../../runs/derived.ts";
import type { BranchState } from "./branch-state.ts";
import type { GitRun } from "./git-run.ts";

/** Gives the commit of a remote's branch, or with null of its default one. Null if that cannot be had. */
export type Fetch = (branch: string | null) => Promise<string | null>;

/** Gives the run's base as it stands now that the run has left the queue, and brings a follow-up's branch up to date. */
export async function settleBase(git: Git, run: GitRun, state: BranchState, fetch: Fetch): Promise<string> {
  const { base, base_branch, branch, head } = run.git;
  // Its workspace is being made again.
  if (head !== null) return base;
  if (!isFirstOnBranch(run)) await catchUpBranch(git, run, state, fetch);
  // A run with dependencies had its base settled when their work was joined to it.
  const { followsRemote, joined } = run.internal.delivery;
  if (!isFirstOnBranch(run) || !followsRemote || joined) return base;
  // A daemon that died here had settled on a base already.
  return (await findBranch(git, branch)) ?? (await fetch(base_branch)) ?? base;
}

/** The branch that the work is for, at its newest commit: the user's own, unless the remote's has gone beyond that. */
export async function findTarget(
  git: Git,
  run: GitRun,
  { landing }: BranchState,
  base: string,
  fetch: Fetch,
): Promise<Contents["target"]> {
  const { followsRemote, push } = run.internal.delivery;
  const branch = run.git.base_branch ?? (await guessDefaultBranch(git));
  if (branch === null || branch === run.git.branch) return null;
  if (followsRemote) return { branch, commit: base, fetched: base };

  const isShared = isRepoUrl(run.git.repo) || run.project !== null || push || landing?.push;
  const fetched = !isFirstOnBranch(run) && isShared ? await fetch(branch) : null;
  const own = await findBranch(git, branch);
  const theirs = fetched ?? (own === null ? await findCommit(git, `refs/remotes/origin/${branch}`) : null);
  const commit = await newerOf(git, own, theirs);
  return commit === null ? null : { branch, commit, fetched };
}

/** The branch may have been pruned since, or a reviewer may have pushed to it. */
async function catchUpBranch(git: Git, run: GitRun, state: BranchState, fetch: Fetch): Promise<void> {
  const { branch } = run.git;
  const { push } = run.internal.delivery;
  if ((await checkedOutBranches(git)).has(branch)) return;
  const tip = await findBranch(git, branch);
  const theirs = push || state.pushed.commit !== null || tip === null ? await fetch(branch) : null;
  // Someone has rewritten the pushed branch, and nothing was added here since.
  if (
    tip !== null &&
    tip === state.pushed.commit &&
    theirs !== null &&
    !(await isAncestor(git, tip, theirs))
  ) {
    await keepAside(git, run.id, tip);
    return moveBranch(git, branch, tip, theirs);
  }
  const newest = await newerOf(git, tip ?? (await findCommit(git, state.head ?? run.git.base)), theirs);
  if (newest === null) {
    throw new WardenError(
      "conflict",
      `the branch ${branch} and its commits are gone`,
      "start afresh with `warden run`",
    );
  }
  if (newest !== tip) await moveBranch(git, branch, tip, newest);
}

function isFirstOnBranch({ id, git }: GitRun): boolean {
  return id === changeIdOf(git);
}

/** Where the two have diverged, ours. */
async function newerOf(git: Git, ours: string | null, theirs: string | null): Promise<string | null> {
  return theirs !== null && (ours === null || (await isAncestor(git, ours, theirs))) ? theirs : ours;
}
