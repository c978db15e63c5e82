import { isRepoUrl } from "@warden/base";
import {
  branchNamedBy,
  checkedOutBranches,
  deleteBranch,
  deleteRefs,
  findCommit,
  findCommonDir,
  type Git,
  isAncestor,
  isMerged,
  listKept,
  listRunBranches,
  withLock,
} from "@warden/git";
import { type BodyOf, isRunId, type MergedBranch } from "@warden/protocol";
import { repositoryKey } from "../repos/projects/repository-key.ts";
import { requireDirectory } from "../repos/require-directory.ts";
import {
  type DeliveryParts,
  type GitRun,
  hasBranch,
  openRunOn,
  requireBranch,
  useOf,
} from "../repos/workspaces/git-run.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { allRuns } from "../runs/all-runs.ts";
import { INDEX } from "../runs/indexes.ts";
import type { RunStore } from "../runs/record.ts";

/** The run branches whose work is merged, each with what was kept aside for its runs. Branches on a remote are the forge's to delete. */
export async function planPrune(
  parts: DeliveryParts & { store: RunStore },
  { repo, caller }: BodyOf<"planPrune">,
): Promise<MergedBranch[]> {
  const access = parts.repositories.accessOf(caller);
  const given =
    repo === undefined || isRepoUrl(repo) ? repo : requireDirectory(repo, { cwd: caller?.cwd ?? null });
  const wanted = given === undefined ? null : await repositoryKey(given, access.env);

  // Only the runs whose branch is still there are held in memory.
  const branchesOf = new Map<string, Map<string, string>>();
  const latest = new Map<string, GitRun>();
  const keeping = new Map<string, string[]>();
  for await (const run of allRuns(parts.store, { scope: "all", by: INDEX.created })) {
    if (!hasBranch(run)) continue;
    if (!branchesOf.has(run.git.repo)) {
      const isWanted = wanted === null || wanted === (await repositoryKey(run.git.repo, access.env));
      branchesOf.set(run.git.repo, isWanted ? await branchesIn(parts, run, access) : new Map());
    }
    const { repo, branch, kept } = run.git;
    if (!branchesOf.get(repo)?.has(branch)) continue;
    latest.set(branch, run);
    if (kept?.refs) keeping.set(branch, [...(keeping.get(branch) ?? []), run.id]);
  }

  const plan: MergedBranch[] = [];
  for (const run of latest.values()) {
    const { repo, branch } = run.git;
    const head = branchesOf.get(repo)?.get(branch) ?? "";
    const merged_into = await mergedInto(parts, run, head, access);
    if (merged_into === null) continue;
    const kept: string[] = [];
    for (const id of keeping.get(branch) ?? [])
      kept.push(...(await listKept(parts.repositories.gitOf({ ...access, repo }), id)).keys());
    plan.push({ repo, branch, head, run_id: run.id, merged_into, ...(kept.length > 0 && { kept }) });
  }
  return plan;
}

/** Each is judged again, since the plan may be old. Gives those that were deleted. */
export async function prune(
  parts: DeliveryParts,
  body: BodyOf<"prune">,
  actor: string,
): Promise<MergedBranch[]> {
  const { fleet, repositories } = parts;
  const access = repositories.accessOf(body.caller);
  const deleted: MergedBranch[] = [];
  for (const { run_id, head, kept: offered = [] } of body.branches) {
    const record = await fleet.find(run_id);
    if (!record) continue;
    const run = requireBranch(record);
    const { repo, branch } = run.git;
    const git = repositories.gitOf({ ...access, repo });
    await withLock(branch, async () => {
      const isUnmoved = (await findCommit(git, `refs/heads/${branch}`)) === head;
      const merged_into = isUnmoved ? await mergedInto(parts, run, head, access) : null;
      if (merged_into === null) return;
      const kept = await keptOnBranch(parts, git, branch, offered);
      await deleteRefs(git, kept);
      await deleteBranch(git, branch, head);
      deleted.push({ repo, branch, head, run_id, merged_into, ...(kept.length > 0 && { kept }) });
      await fleet.amendClosed(run_id, (current) => current, {
        type: "delivery",
        actor,
        data: { step: "pruned", branch, head },
      });
    });
  }
  return deleted;
}

/** Of the refs that a plan names, those that are kept aside for a run on this branch. */
async function keptOnBranch(
  { fleet }: DeliveryParts,
  git: Git,
  branch: string,
  offered: string[],
): Promise<string[]> {
  const kept: string[] = [];
  for (const id of new Set(offered.map((ref) => ref.split("/")[3] ?? "").filter(isRunId))) {
    if ((await fleet.find(id))?.git?.branch === branch) kept.push(...(await listKept(git, id)).keys());
  }
  return kept.filter((ref) => offered.includes(ref));
}

async function branchesIn(
  { repositories }: DeliveryParts,
  run: GitRun,
  access: Access,
): Promise<Map<string, string>> {
  const use = useOf(run, access);
  const git = repositories.gitOf(use);
  if ((await findCommonDir(git.dir, git)) === null) return new Map();
  // Out of reach, a remote is judged by what was last seen of it, which can only keep more.
  if (isRepoUrl(use.repo)) await repositories.refresh(use).catch(() => {});
  return listRunBranches(git);
}

async function mergedInto(
  parts: DeliveryParts,
  run: GitRun,
  head: string,
  access: Access,
): Promise<string | null> {
  const { repo, branch, workspace } = run.git;
  const git = parts.repositories.gitOf({ ...access, repo });
  if (workspace !== null || openRunOn(parts.fleet, branch) || (await checkedOutBranches(git)).has(branch))
    return null;
  const { mergedAs } = run.internal.delivery;
  const squashed = mergedAs && head === run.git.head ? await findCommit(git, mergedAs) : null;

  for (const ref of await targetsOf(git, run)) {
    const target = await findCommit(git, ref);
    if (target === null) continue;
    const isTaken =
      (squashed !== null && (await isAncestor(git, squashed, target))) || (await isMerged(git, head, target));
    if (isTaken) return ref.replace(/^refs\/\w+\//, "");
  }
  return null;
}

async function targetsOf(git: Git, run: GitRun): Promise<string[]> {
  const names = new Set([run.git.base_branch, await branchNamedBy(git)]);
  return [...names]
    .filter((name) => name !== null && !name.startsWith("warden/"))
    .flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
}
