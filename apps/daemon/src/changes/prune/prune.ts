import { isRepoUrl, isWardenError } from "@warden/base";
import {
  branchNamedBy,
  checkedOutBranches,
  deleteBranch,
  deleteRefs,
  findBranch,
  findCommonDir,
  findTips,
  type Git,
  listKept,
  listRunBranches,
  withLock,
} from "@warden/git";
import { type BodyOf, isClosed, type MergedBranch } from "@warden/protocol";
import { repositoryKey } from "../../repos/projects/repository-key.ts";
import { requireDirectory } from "../../repos/require-directory.ts";
import { type GitRun, hasBranch } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { fetchTarget, type OpenChange, openChange } from "../open-change.ts";
import type { ChangeRecord } from "../record.ts";
import type { ChangeServices } from "../services.ts";
import { findMerge } from "./find-merge.ts";

/** What one pass has learnt of each repository, so that it asks a remote only once. */
type Fetched = Map<string, Promise<Map<string, string>>>;

/** The branches of the changes that are merged, discarded or empty. Those on a remote are the forge's to delete. */
export async function planPrune(
  services: ChangeServices,
  { repo, caller }: BodyOf<"planPrune">,
): Promise<MergedBranch[]> {
  const { changes, repositories } = services;
  const access = repositories.accessOf(caller);
  const given =
    repo === undefined || isRepoUrl(repo) ? repo : requireDirectory(repo, { cwd: caller?.cwd ?? null });
  const wanted = given === undefined ? null : await repositoryKey(given, access.env);

  const branchesOf = new Map<string, Map<string, string>>();
  const present: ChangeRecord[] = [];
  for await (const page of changes.all("unpruned")) {
    for (const change of page) {
      if (!branchesOf.has(change.repo)) {
        const isWanted = wanted === null || wanted === (await repositoryKey(change.repo, access.env));
        const git = repositories.gitOf({ ...access, repo: change.repo });
        const isThere = isWanted && (await findCommonDir(git.dir, git)) !== null;
        branchesOf.set(change.repo, isThere ? await listRunBranches(git) : new Map());
      }
      if (branchesOf.get(change.repo)?.has(change.branch)) present.push(change);
    }
  }
  const fetched: Fetched = new Map();
  const plan: MergedBranch[] = [];
  for (const change of present.reverse()) {
    const latest = (await changes.runsOf(change)).at(-1);
    const verdict = latest && (await judge(services, latest, access, fetched));
    if (verdict) plan.push(verdict.offer);
  }
  return plan;
}

/** Each is judged again, since the plan may be old. Gives those that were deleted. */
export async function prune(
  services: ChangeServices,
  body: BodyOf<"prune">,
  actor: string,
): Promise<MergedBranch[]> {
  const { fleet, changes, repositories } = services;
  const access = repositories.accessOf(body.caller);
  const fetched: Fetched = new Map();
  const deleted: MergedBranch[] = [];
  for (const { run_id, head, kept: shown = [] } of body.branches) {
    const run = await fleet.find(run_id);
    if (!run || !hasBranch(run)) continue;
    await withLock(run.git.branch, async () => {
      const verdict = await judge(services, run, access, fetched);
      if (verdict?.offer.head !== head) return;
      const { offer, open } = verdict;
      const { kept: all = [], ...rest } = offer;
      const kept = all.filter((ref) => shown.includes(ref));
      await deleteRefs(open.git, kept);
      await deleteBranch(open.git, offer.branch, head);
      deleted.push({ ...rest, ...(kept.length > 0 && { kept }) });
      const { commits, stat } = open.tip;
      const state = offer.why === "merged" ? "merged" : "discarded";
      await changes.update(open.change.id, ({ closed }) => ({
        closed: { ...closed, state, head, commits, stat },
        isPruned: true,
      }));
      const data = { step: "pruned", branch: offer.branch, head } as const;
      await fleet.amendClosed(run_id, (current) => current, { type: "delivery", actor, data });
    });
  }
  return deleted;
}

/** Null unless the change's branch may go. */
async function judge(
  services: ChangeServices,
  run: GitRun,
  access: Access,
  fetched: Fetched,
): Promise<{ offer: MergedBranch; open: OpenChange } | null> {
  const open = await openChange(services, run, access).catch((error: unknown) => {
    if (isWardenError(error, "git_failed")) return null;
    throw error;
  });
  if (!open) return null;
  const { change, runs, latest, git, tip } = open;
  const { repo, branch, closed } = change;
  const head = await findBranch(git, branch);
  const isInUse = runs.some(({ state, git: facts }) => !isClosed(state) || facts.workspace !== null);
  if (head === null || head !== tip.head || isInUse || (await checkedOutBranches(git)).has(branch))
    return null;

  const kept: string[] = [];
  for (const { id, git: facts } of runs) if (facts.kept?.refs) kept.push(...(await listKept(git, id)).keys());
  const offer = (
    why: MergedBranch["why"],
    merged_into: string,
  ): { offer: MergedBranch; open: OpenChange } => ({
    offer: { repo, branch, head, run_id: latest.id, why, merged_into, ...(kept.length > 0 && { kept }) },
    open,
  });
  if (closed?.state === "discarded" && !closed.isObserved && closed.head === tip.head)
    return offer("discarded", "");
  // What was kept aside is then all the work that there is.
  if (tip.commits === 0) return kept.length > 0 ? null : offer("empty", tip.target ?? "");

  const merge = await findMerge(services, open, async (target) => {
    const key = JSON.stringify([repo, target]);
    fetched.set(key, fetched.get(key) ?? fetchTarget(services, open, target));
    return new Map([...(await checkedOutTips(git)), ...((await fetched.get(key)) ?? [])]);
  });
  return merge && offer("merged", merge.name);
}

/** Work that the user has merged into the branch that is checked out counts too. */
async function checkedOutTips(git: Git): Promise<Map<string, string>> {
  const name = await branchNamedBy(git);
  return name === null || name.startsWith("warden/") ? new Map() : findTips(git, name);
}
