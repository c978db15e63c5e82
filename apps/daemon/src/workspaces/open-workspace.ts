import {
  checkedOutBranches,
  checkOutSubmodules,
  copyFiles,
  fetchBranch,
  findBranch,
  findCommit,
  type Git,
  isAncestor,
  moveBranch,
} from "@warden/git";
import { isRepoUrl, isWardenError, WardenError } from "@warden/protocol";
import { amend } from "../fleet/transitions.ts";
import { amendDelivery, type DeliveryParts, type GitRun, requireBranch, useOf } from "./git-run.ts";
import type { Access } from "./repositories.ts";
import { workspaceFor } from "./workspace.ts";

type Fetch = (branch: string | null) => Promise<string | null>;

interface Filled {
  base: string;
  workspace: string;
  copied: string[];
  warnings: string[];
}

/** Refreshes the repository, makes the run's workspace, and records it. */
export async function openWorkspace(parts: DeliveryParts, run: GitRun, access: Access): Promise<GitRun> {
  const { fleet } = parts;
  // A cancel must not have to wait for a slow remote.
  const cancel = new AbortController();
  const stopListening = fleet.changed.add(({ id, internal }) => {
    if (id === run.id && internal.stop) cancel.abort();
  });
  if (fleet.get(run.id)?.internal.stop) cancel.abort();
  const { base, workspace, copied, warnings } = await fill(parts, run, access, cancel.signal).finally(
    stopListening,
  );

  // Stored before any launch: making it a second time would wipe the run's work.
  const opened = await fleet.update(run.id, (current) =>
    amend(amendDelivery(current, { copied }), {
      git: { ...run.git, base, workspace },
      warnings: [...current.warnings, ...(cancel.signal.aborted ? [] : warnings)],
    }),
  );
  return requireBranch(opened ?? run);
}

async function fill(parts: DeliveryParts, run: GitRun, access: Access, signal: AbortSignal): Promise<Filled> {
  const { repositories } = parts;
  const use = useOf(run, access);
  const git = await repositories.open(use);
  const remote = await repositories.remoteOf(use, "fetch");
  const warnings: string[] = [];

  const fetch: Fetch = async (branch) => {
    try {
      return (remote && (await fetchBranch({ ...git, signal }, remote, branch)))?.commit ?? null;
    } catch (error) {
      if (!isWardenError(error, "git_failed")) throw error;
      warnings.push(
        `${branch} could not be fetched, so the run starts from what was known of it: ${error.message}`,
      );
      return null;
    }
  };
  if (run.continued_from !== null) await catchUpBranch(git, run, fetch);
  const base = run.continued_from === null ? await freshBase(git, run, fetch) : run.git.base;

  const workspace = workspaceFor(parts, { ...run, git: { ...run.git, base } }, access);
  await workspace.create();
  const inside = { ...access, dir: workspace.dir };
  const checkout = isRepoUrl(run.git.repo) ? null : run.git.repo;
  warnings.push(...(await checkOutSubmodules({ ...inside, signal }, { checkout, remote })));
  const copies = checkout === null ? null : await copyFiles(inside, checkout, run.internal.delivery.copy);
  await workspace.seal?.(copies?.paths ?? []);
  return {
    base,
    workspace: workspace.dir,
    // What an earlier run on the branch was given stays out of it too.
    copied: [...new Set([...run.internal.delivery.copied, ...(copies?.paths ?? [])])],
    warnings: [...warnings, ...(copies?.warnings ?? [])],
  };
}

/** The run may have waited long in the queue. */
async function freshBase(git: Git, run: GitRun, fetch: Fetch): Promise<string> {
  if (!run.internal.delivery.followsRemote) return run.git.base;
  // A daemon that died here had settled on a base already.
  return (await findBranch(git, run.git.branch)) ?? (await fetch(run.git.base_branch)) ?? run.git.base;
}

/** The branch may have been pruned since, or a reviewer may have pushed to it. */
async function catchUpBranch(git: Git, run: GitRun, fetch: Fetch): Promise<void> {
  const { branch } = run.git;
  const { earlierHead, push } = run.internal.delivery;
  if ((await checkedOutBranches(git)).has(branch)) return;
  const tip = await findBranch(git, branch);
  const theirs = push || tip === null ? await fetch(branch) : null;
  const ours = tip ?? (await findCommit(git, earlierHead ?? run.git.base));
  const newest = theirs !== null && (ours === null || (await isAncestor(git, ours, theirs))) ? theirs : ours;
  if (newest === null) {
    throw new WardenError(
      "conflict",
      `the branch ${branch} and its commits are gone`,
      "start afresh with `warden run`",
    );
  }
  if (newest !== tip) await moveBranch(git, branch, tip, newest);
}
