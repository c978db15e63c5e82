import fs from "node:fs";
import {
  type BranchWork,
  changedSubmodules,
  connectForge,
  countCommits,
  findBranch,
  findRemoteBranch,
  type Git,
  isAncestor,
  propose,
  pushBranch,
  type Remote,
  refuseCommittedCopies,
} from "@warden/git";
import { type RunGit, toWardenError, WardenError } from "@warden/protocol";
import { type DeliveryParts, type GitRun, useOf } from "../workspaces/git-run.ts";
import type { Access } from "../workspaces/repositories.ts";
import { type Workspace, workspaceFor } from "../workspaces/workspace.ts";
import { commitMessage, pullRequestText, subjectOf } from "./messages.ts";
import type { Wishes } from "./wishes.ts";

export interface Delivered {
  git: RunGit;
  /** The data of a `delivery` event for each. */
  steps: ({ step: "saved" | "pushed" | "pull_request" | "failed" } & Record<string, unknown>)[];
  failure: WardenError | null;
}

/** Saves, pushes and proposes, as far as it gets. Each step finds what an earlier try has done. */
export async function deliverWork(
  parts: DeliveryParts,
  run: GitRun,
  access: Access,
  wishes: Wishes,
): Promise<Delivered> {
  const workspace = workspaceFor(parts, run, access);
  const done: Delivered = { git: { ...run.git, error: null }, steps: [], failure: null };
  try {
    await save(workspace, run, done);
    // A run that never had a workspace has no work, and that is no failure.
    const hasWork = done.git.head !== null || run.git.error !== null;
    if (hasWork && (wishes.push || done.git.head === null)) await publish(parts, run, access, wishes, done);
  } catch (thrown) {
    const { code, message, nextStep } = toWardenError(thrown);
    const isKept = done.git.head === null && fs.existsSync(workspace.dir);
    const what = `${message}${isKept ? `; the work is kept in ${workspace.dir}` : ""}`;
    const again = `${nextStep.replace(/, then try again$/, "")}, then run \`warden deliver ${run.id}\``;
    done.failure = new WardenError(code, what, again, { cause: thrown });
    done.git.error = `${what}; ${again}`;
    done.steps.push({ step: "failed", error: done.git.error });
  }
  done.git.workspace = fs.existsSync(workspace.dir) ? workspace.dir : null;
  return done;
}

async function save(workspace: Workspace, run: GitRun, { git, steps }: Delivered): Promise<void> {
  // A folder that was missing at an earlier try has been put back.
  const isBack =
    git.workspace === null &&
    run.ended_at !== null &&
    run.started_at !== null &&
    fs.existsSync(workspace.dir);
  if (isBack || (git.workspace !== null && git.head === null)) {
    git.head = null;
    Object.assign(git, await workspace.save(commitMessage(run)));
    steps.push({ step: "saved", branch: git.branch, head: git.head, commits: git.commits });
  }
  // The work is on its branch. A folder that will not go is no reason to hold the run open, and stays on its record.
  await workspace.remove().catch(() => {});
}

async function publish(
  parts: DeliveryParts,
  run: GitRun,
  access: Access,
  wishes: Wishes,
  done: Delivered,
): Promise<void> {
  const { repositories } = parts;
  const { git: facts, steps } = done;
  const { base, branch } = facts;
  const use = { ...useOf(run, access), pr: wishes.pr || run.internal.delivery.pr };
  const git = await repositories.open(use);

  // The user may have added to the branch since, or rewritten it.
  const commit = (await findBranch(git, branch)) ?? facts.head;
  if (commit === null) throw new WardenError("git_failed", `the branch ${branch} is gone`, "put it back");
  const commits = await countCommits(git, base, commit);
  if (facts.head === null || !(await isAncestor(git, facts.head, commit))) {
    Object.assign(facts, { head: commit, commits });
    steps.push({ step: "saved", branch, head: commit, commits });
  }
  if (!wishes.push || commits === 0) return;

  const remote = await repositories.remoteOf(use, "push");
  if (!remote) throw noRemote(facts.repo);
  const { copied } = run.internal.delivery;
  await refuseCommittedCopies(git, base, commit, copied);
  // First, or the pushed branch would name commits that no one else can get.
  for (const work of await changedSubmodules({ git, branch, base, commit, copied })) {
    await pushSubmodule(parts, access, work);
  }
  await pushBranch(git, remote, { branch, commit });
  facts.pushed = true;
  steps.push({ step: "pushed", branch, head: commit, remote: remote.url });
  if (!wishes.pr) return;

  const forge = await connectForge(remote, repositories.hintsOf(use), repositories.tokenSources(use));
  const text = { title: subjectOf(run), body: pullRequestText(run) };
  facts.pr_url = await propose(forge, {
    key: run.id,
    branch,
    base: await targetOf(git, remote, facts),
    ...text,
  });
  steps.push({ step: "pull_request", url: facts.pr_url });
}

async function pushSubmodule(
  { repositories }: DeliveryParts,
  access: Access,
  work: BranchWork,
): Promise<void> {
  const { git, base, commit, copied } = work;
  // It may be on another host, of which the project's forge and credential say nothing.
  const use = { ...access, repo: git.dir, project: null, forge: null, pr: false, hasCredential: false };
  const remote = await repositories.remoteOf(use, "push");
  if (!remote) throw noRemote(git.dir);
  await refuseCommittedCopies(git, base, commit, copied);
  await pushBranch(git, remote, work);
}

export function noRemote(repo: string): WardenError {
  return new WardenError(
    "conflict",
    `${repo} has no remote to push to`,
    "add one there with `git remote add origin URL`",
  );
}

/** The branch that the run started from, unless only the user has that one. */
async function targetOf(git: Git, remote: Remote, { base_branch }: RunGit): Promise<string> {
  const target =
    (await findRemoteBranch(git, remote, base_branch)) ?? (await findRemoteBranch(git, remote, null));
  if (target) return target.branch;
  throw new WardenError(
    "git_failed",
    `${remote.url} has no branch for a pull request to go into`,
    "push the base there",
  );
}
