import fs from "node:fs";
import { toWardenError, WardenError } from "@warden/base";
import { connectForge, propose } from "@warden/forges";
import {
  type BranchWork,
  changedSubmodules,
  countCommits,
  findBranch,
  findRemoteBranch,
  type Git,
  isAncestor,
  openSource,
  pushBranch,
  type Remote,
  refuseCommittedCopies,
  removeWorkspace,
  sharingCredential,
} from "@warden/git";
import type { RunGit } from "@warden/protocol";
import { type DeliveryParts, type GitRun, useOf } from "../repos/workspaces/git-run.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import { workspaceOf } from "../runs/places.ts";
import type { DeliveryOptions } from "./delivery-options.ts";
import { pullRequestText, subjectOf } from "./messages.ts";
import { type SavedRun, saveRun } from "./save-run.ts";
import { shareBranchWithAncestors } from "./share-branch.ts";

export interface Delivered {
  git: RunGit;
  /** The data of a `delivery` event for each. */
  steps: ({ step: "saved" | "pushed" | "pull_request" | "failed" } & Record<string, unknown>)[];
  failure: WardenError | null;
}

export function hasUnsavedWork({ dataDir }: DeliveryParts, run: GitRun): boolean {
  const { workspace, head } = run.git;
  if (workspace !== null) return head === null;
  // A folder that was missing at an earlier try has been put back.
  return run.ended_at !== null && run.started_at !== null && fs.existsSync(workspaceOf(dataDir, run.id));
}

/** The first half of a delivery. The record must have its result before the second removes the workspace. */
export async function saveDelivery(
  parts: DeliveryParts,
  run: GitRun,
  access: Access,
  options: DeliveryOptions,
): Promise<Delivered & SavedRun> {
  const { dir } = workspaceFor(parts, run, access);
  try {
    const saved = await saveRun(parts, run, access);
    const { branch, head, commits } = saved.git;
    const steps: Delivered["steps"] = [{ step: "saved", branch, head, commits }];
    return { ...saved, git: { ...saved.git, workspace: dir }, steps, failure: null };
  } catch (thrown) {
    const git = { ...run.git, head: null, workspace: fs.existsSync(dir) ? dir : null };
    return { ...failed(run, { git, steps: [], failure: null }, options, thrown), loss: null, warnings: [] };
  }
}

/** Removes the workspace, pushes and proposes, as far as it gets. Each step finds what an earlier try has done. */
export async function completeDelivery(
  parts: DeliveryParts,
  run: GitRun,
  access: Access,
  options: DeliveryOptions,
): Promise<Delivered> {
  const workspace = workspaceFor(parts, run, access);
  // An ancestor whose workspace is broken has that reported when it ends.
  await shareBranchWithAncestors(parts, run).catch(() => {});
  // The work is on its branch. A folder that will not go is no reason to hold the run open, and stays on its record.
  await removeWorkspace(workspace).catch(() => {});
  const left = fs.existsSync(workspace.dir) ? workspace.dir : null;
  const done: Delivered = { git: { ...run.git, workspace: left, error: null }, steps: [], failure: null };
  // A run that never had a workspace has no work, and that is no failure.
  const hasWork = run.git.head !== null || run.git.error !== null;
  try {
    if (hasWork && (options.push || run.git.head === null)) await publish(parts, run, access, options, done);
    return done;
  } catch (thrown) {
    return failed(run, done, options, thrown);
  }
}

function failed(
  run: GitRun,
  { git, steps }: Delivered,
  options: DeliveryOptions,
  thrown: unknown,
): Delivered {
  const { code, message, nextStep } = toWardenError(thrown);
  const what = `${message}${git.head === null && git.workspace !== null ? `; the work is kept in ${git.workspace}` : ""}`;
  const command = `warden deliver ${options.push ? "" : "--no-push "}${run.id}`;
  const again = `${nextStep.replace(/, then try again$/, "")}, then run \`${command}\``;
  const error = `${what}; ${again}`;
  return {
    git: { ...git, error },
    steps: [...steps, { step: "failed", error }],
    failure: new WardenError(code, what, again, { cause: thrown }),
  };
}

async function publish(
  parts: DeliveryParts,
  run: GitRun,
  access: Access,
  options: DeliveryOptions,
  done: Delivered,
): Promise<void> {
  const { repositories } = parts;
  const { git: facts, steps } = done;
  const { base, branch } = facts;
  const use = { ...useOf(run, access), pr: options.pr || run.internal.delivery.pr };
  const git = await repositories.open(use);

  // The user may have added to the branch since, or rewritten it.
  const commit = (await findBranch(git, branch)) ?? facts.head;
  if (commit === null) throw new WardenError("git_failed", `the branch ${branch} is gone`, "put it back");
  const commits = await countCommits(git, base, commit);
  if (facts.head === null || !(await isAncestor(git, facts.head, commit))) {
    Object.assign(facts, { head: commit, commits });
    steps.push({ step: "saved", branch, head: commit, commits });
  }
  if (!options.push || commits === 0) return;

  const remote = await repositories.remoteOf(use, "push");
  if (!remote) throw noRemote(facts.repo);
  const { copied } = run.internal.delivery;
  await refuseCommittedCopies(git, base, commit, copied);
  // First, or the pushed branch would name commits that no one else can get.
  const { findRemote, mirrorOf } = workspaceFor(parts, run, access);
  const source = await openSource(git, findRemote);
  for (const work of await changedSubmodules({ source, branch, base, commit, copied }, mirrorOf))
    await pushSubmodule(parts, access, work, remote);
  await pushBranch(git, remote, { branch, commit });
  facts.pushed = true;
  steps.push({ step: "pushed", branch, head: commit, remote: remote.url });
  if (!options.pr) return;

  const forge = await connectForge(remote, repositories.hintsOf(use), repositories.tokenSources(use));
  const text = { title: subjectOf(run), body: pullRequestText(run) };
  const pull = await propose(forge, {
    key: run.id,
    branch,
    base: await targetOf(git, remote, facts),
    ...text,
  });
  facts.pr_url = pull.url;
  steps.push({ step: "pull_request", url: facts.pr_url });
}

async function pushSubmodule(
  { repositories }: DeliveryParts,
  access: Access,
  work: BranchWork,
  outer: Remote,
): Promise<void> {
  const { source, base, commit, copied } = work;
  const { git } = source;
  // It may be on another host, of which the project's forge and credential say nothing.
  const use = { ...access, repo: git.dir, project: null, forge: null, pr: false, hasCredential: false };
  const remote = await repositories.remoteOf(use, "push");
  if (!remote) throw noRemote(git.dir);
  await refuseCommittedCopies(git, base, commit, copied);
  await pushBranch(git, sharingCredential(outer, remote), work);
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
