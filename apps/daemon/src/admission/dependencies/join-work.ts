import { WardenError } from "@warden/base";
import { isAncestor, mergeAll } from "@warden/git";
import { fetchTarget } from "../../changes/open-change.ts";
import type { ChangeRecord } from "../../changes/record.ts";
import type { ChangeServices } from "../../changes/services.ts";
import {
  amendDelivery,
  type GitRun,
  hasBranch,
  requireBranch,
  useOf,
} from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { runLabel } from "../../runs/lookup.ts";
import { amend } from "../../runs/transitions.ts";
import { addExposedSecrets, exposedSecrets } from "../../secrets/exposed-secrets.ts";
import { withoutStarting } from "./without-starting.ts";

interface Work {
  run: GitRun;
  change: ChangeRecord;
  commit: string;
  isOnTarget: boolean;
}

/**
 * Settles the commit that a run with dependencies starts from, and stores it. The run's base stays a commit of the target,
 * so its change shows all that a merge of it would bring, with the work of its dependencies until that is merged.
 */
export async function joinWork(services: ChangeServices, run: GitRun, access: Access): Promise<GitRun> {
  const { dataDir, fleet, changes, repositories } = services;
  const works = run.internal.delivery.joined ? [] : await findWorks(services, run);
  if (works.length === 0) return run;
  const use = useOf(run, access);
  const git = await repositories.open(use);
  const [fetched] = run.internal.delivery.followsRemote
    ? (await fetchTarget(services, { git, use }, run.git.base_branch)).values()
    : [];
  const onTarget = works.flatMap(({ commit, isOnTarget }) => (isOnTarget ? commit : []));
  const unmerged = works.flatMap(({ change, isOnTarget }) => (isOnTarget ? [] : change));
  const snapshots = unmerged.flatMap(({ snapshot }) => snapshot ?? []);
  let base = fetched ?? run.git.base;
  for (const commit of new Set([...onTarget, ...snapshots]))
    if (await isAncestor(git, base, commit)) base = commit;

  const joined = await mergeAll(
    git,
    base,
    works.map((work) => ({
      commit: work.commit,
      message: `Merge ${work.isOnTarget ? (work.change.target ?? "the target") : work.change.branch}`,
    })),
  );
  if (run.command && joined.conflicts.length > 0)
    await refuseConflict(services, run, works, joined.conflicts);

  // What the publish gate must know of the dependencies' commits holds for them on this branch too.
  const secrets = works.flatMap((work) => exposedSecrets(dataDir, work.run));
  await addExposedSecrets(dataDir, run, secrets);
  await changes.update((await changes.of(run)).id, (own) => {
    const all = [own, ...unmerged];
    return {
      snapshot: own.snapshot ?? snapshots[0] ?? null,
      borrowed: [...new Set([...all.flatMap(({ borrowed }) => borrowed), ...onTarget])],
      isSandboxed: all.some(({ isSandboxed }) => isSandboxed),
      copied: [...new Set(all.flatMap(({ copied }) => copied))],
      objection: all.find(({ objection }) => objection !== null)?.objection ?? null,
      conflicts: joined.conflicts,
    };
  });
  const stored = await fleet.update(run.id, (current) =>
    amend(amendDelivery(current, { joined }), { git: { ...run.git, base } }),
  );
  return requireBranch(stored ?? run);
}

async function findWorks({ fleet, changes }: ChangeServices, { git, internal }: GitRun): Promise<Work[]> {
  const works: Work[] = [];
  for (const { runId, commit, isOnTarget } of internal.handovers ?? []) {
    const run = await fleet.find(runId);
    if (commit !== null && run && hasBranch(run) && run.git.repo === git.repo)
      works.push({ run, change: await changes.of(run), commit, isOnTarget });
  }
  return works;
}

async function refuseConflict(
  { fleet }: ChangeServices,
  { id }: GitRun,
  works: Work[],
  files: string[],
): Promise<never> {
  const sides = [...works.map(({ run }) => runLabel(run)), ...(works.length === 1 ? ["its own base"] : [])];
  const what = `the work of ${listFiles(sides)} conflicts in ${listFiles(files)}, which a command cannot resolve`;
  const nextStep = `settle that on one of their branches with \`warden continue RUN PROMPT\`, then run \`warden retry ${id}\``;
  await fleet.update(id, (current) =>
    withoutStarting(current, "dependency_conflict", `${what}; ${nextStep}`),
  );
  throw new WardenError("conflict", what, nextStep);
}
