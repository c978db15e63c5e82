import fs from "node:fs";
import { toWardenError, WardenError } from "@warden/base";
import { type Commit, removeWorkspace } from "@warden/git";
import type { DeliveryStep, RunGit } from "@warden/protocol";
import { isVisited } from "@warden/run-folder";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import { workspaceOf } from "../../runs/places.ts";
import { askHooks } from "../ask-hooks.ts";
import { openChange, requireHead } from "../open-change.ts";
import { type SavedRun, saveRun } from "../save-run.ts";
import type { ChangeServices } from "../services.ts";
import { shareBranchWithAncestors } from "../share-branch.ts";
import { Objection } from "./gate.ts";
import { type PublishOptions, publish } from "./publish.ts";

export interface Delivery extends PublishOptions {
  push: boolean;
  /** The tip that was reviewed. */
  head?: string;
}

export interface Delivered {
  git: RunGit;
  /** The data of a `delivery` event for each. */
  steps: DeliveryStep[];
  published: Commit[];
  warnings: string[];
  failure: WardenError | null;
}

const MAX_COMMITS_IN_EVENT = 100;

export function hasUnsavedWork({ dataDir }: Pick<ChangeServices, "dataDir">, run: GitRun): boolean {
  const { workspace, head } = run.git;
  if (workspace !== null) return head === null;
  // A folder that was missing at an earlier try has been put back.
  return run.ended_at !== null && run.started_at !== null && fs.existsSync(workspaceOf(dataDir, run.id));
}

/** The first half of a delivery. The record must have its result before the second removes the workspace. */
export async function saveDelivery(
  services: ChangeServices,
  run: GitRun,
  access: Access,
  options: Pick<Delivery, "push">,
): Promise<Delivered & { work: SavedRun | null }> {
  const { dir } = workspaceFor(services, run, access);
  try {
    const work = await saveRun(services, run, access);
    const { branch, head, commits } = work.git;
    const done = begin({ ...work.git, workspace: dir });
    return { ...done, steps: [{ step: "saved", branch, head, commits }], warnings: work.warnings, work };
  } catch (thrown) {
    const git = { ...run.git, head: null, workspace: fs.existsSync(dir) ? dir : null };
    return { ...failed(run, begin(git), options, thrown), work: null };
  }
}

/** Removes the workspace, and publishes the change as far as it gets. Each step finds what an earlier try has done. */
export async function completeDelivery(
  services: ChangeServices,
  run: GitRun,
  access: Access,
  options: Delivery,
): Promise<Delivered> {
  const workspace = workspaceFor(services, run, access);
  const done = begin({ ...run.git, error: null });
  // An ancestor whose workspace is broken has that reported when it ends.
  await shareBranchWithAncestors(services, run).catch(() => {});
  // A run that never had a workspace has no work, and that is no failure.
  const hasWork = run.git.head !== null || run.git.error !== null || run.ended_at !== null;
  try {
    const objection = fs.existsSync(workspace.dir) ? await askHooks(services, run, access) : null;
    if (objection !== null && !options.push)
      done.warnings.push(`it will not be pushed as it is: ${objection}`);
    // The work is on its branch. A folder that will not go is no reason to hold the run open, and stays on its record.
    if (!isVisited(workspace.dir)) await removeWorkspace(workspace).catch(() => {});
    done.git.workspace = fs.existsSync(workspace.dir) ? workspace.dir : null;
    if (hasWork && (options.push || run.git.head === null))
      await deliverTip(services, run, access, options, done);
    return done;
  } catch (thrown) {
    return failed(run, done, options, thrown);
  }
}

export async function deliverTip(
  services: ChangeServices,
  run: GitRun,
  access: Access,
  options: Delivery,
  done: Delivered,
): Promise<void> {
  const { git, steps } = done;
  const { branch } = git;
  const open = await openChange(services, run, access);
  const { head, commits } = open.tip;
  requireHead(open.change, head, options.head);
  if (head === null && run.started_at === null) return;
  if (head === null)
    throw new WardenError(
      "git_failed",
      `the branch ${branch} is gone`,
      "put its workspace or its branch back",
    );
  // The user may have added to the branch since, or rewritten it.
  if (head !== git.head) steps.push({ step: "saved", branch, head, commits });
  Object.assign(git, { head, commits });
  if (!options.push || commits === 0) return;

  await publish(services, { ...open, tip: { ...open.tip, head } }, access, options, {
    onPushed({ head: pushed, remote, commits: published }) {
      Object.assign(git, { head: pushed, pushed: true });
      done.published = published;
      const shown = published.slice(-MAX_COMMITS_IN_EVENT).map(({ id }) => id);
      steps.push({ step: "pushed", branch, head: pushed, remote, published: shown });
    },
    onProposed(url) {
      git.pr_url = url;
      steps.push({ step: "pull_request", url });
    },
  });
}

export function begin(git: RunGit): Delivered {
  return { git, steps: [], published: [], warnings: [], failure: null };
}

function failed(run: GitRun, done: Delivered, { push }: Pick<Delivery, "push">, thrown: unknown): Delivered {
  const { git, steps } = done;
  const { code, message, nextStep } = toWardenError(thrown);
  const what = `${message}${git.head === null && git.workspace !== null ? `; the work is kept in ${git.workspace}` : ""}`;
  const command = `warden deliver ${push ? "" : "--no-push "}${run.id}`;
  const otherwise = thrown instanceof Objection ? `; with ${thrown.flag}, that pushes it as it is` : "";
  const again = `${nextStep.replace(/, then try again$/, "")}, then run \`${command}\`${otherwise}`;
  const error = `${what}; ${again}`;
  return {
    ...done,
    git: { ...git, error },
    steps: [...steps, { step: "failed", error }],
    failure: new WardenError(code, what, again, { cause: thrown }),
  };
}
