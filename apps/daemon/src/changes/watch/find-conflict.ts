import { WardenError } from "@warden/base";
import type { Forge, PullStatus } from "@warden/forges";
import { compareWithTarget, fetchBranch, findCommit, type Git, isAncestor } from "@warden/git";
import { LRUCache } from "lru-cache";
import type { RepositoryUse } from "../../repos/workspaces/repositories.ts";
import { dependenciesOf } from "../dependencies.ts";
import { findLeftOut } from "../left-out.ts";
import type { ChangeRecord } from "../record.ts";
import type { ChangeServices } from "../services.ts";

/** Why a pull request needs its base, which is at `commit`, to be merged into it. */
export interface Conflict {
  commit: string;
  /** Empty if git can do that by itself. */
  files: string[];
  /**
   * Commits of its own history that the base has only as copies, after a squash or a rebase. The forge would merge them a
   * second time, and so undo whatever the later commits have taken back.
   */
  copied: string[];
}

/** A commit of a change's history, and the commit with which the forge merged it. */
type Merged = [taken: string, mergeCommit: string];

/** Gitea hints at a conflict for as long as a pull request is a draft, and the same commits always give the same answer. */
const known = new LRUCache<string, { conflict: Conflict | null }>({ max: 1000 });

/** Asks git, since a forge names no files, and Gitea says that it cannot merge for other reasons too. */
export async function findConflict(
  services: ChangeServices,
  forge: Forge,
  use: RepositoryUse,
  change: ChangeRecord,
  pull: PullStatus,
): Promise<Conflict | null> {
  const merged = await findMergedBefore(services, forge, change);
  if (pull.mergeable !== "conflict" && merged.length === 0) return null;
  const key = [pull.url, pull.head, pull.baseCommit, ...merged].join(" ");
  const found = known.get(key) ?? { conflict: await askGit(services, use, change, pull, merged) };
  known.set(key, found);
  return found.conflict;
}

/** The shell command that merges the base. A commit with the base's files and further parents tells git what that has already. */
export function mergeCommandOf({ commit, copied }: Conflict): string {
  if (copied.length === 0) return `git merge ${commit}`;
  const parents = [commit, ...copied].map((parent) => `-p ${parent}`).join(" ");
  const note = `git commit-tree '${commit}^{tree}' ${parents} -m 'Record the work that is merged already'`;
  return `git merge -m 'Merge the target' "$(${note})"`;
}

/** The merged pull requests that have some of its history: those of the changes that it follows, and its own earlier ones. */
async function findMergedBefore(
  { changes }: ChangeServices,
  forge: Forge,
  change: ChangeRecord,
): Promise<Merged[]> {
  const earlier = [
    ...(await dependenciesOf(changes, change)).map((each) => ({
      number: each.change.pr?.number,
      commit: each.commit,
    })),
    ...(change.earlierPulls ?? []).map((number) => ({ number, commit: null })),
  ];
  const merged: Merged[] = [];
  for (const { number, commit } of earlier) {
    const pull = number === undefined ? null : await forge.pullStatus(number);
    if (pull?.state === "merged" && pull.mergeCommit) merged.push([commit ?? pull.head, pull.mergeCommit]);
  }
  return merged;
}

async function askGit(
  { repositories }: ChangeServices,
  use: RepositoryUse,
  change: ChangeRecord,
  pull: PullStatus,
  merged: Merged[],
): Promise<Conflict | null> {
  const git = await repositories.open(use);
  const fetch = async (purpose: "fetch" | "push", name: string): Promise<string> => {
    const remote = await repositories.remoteOf(use, purpose, name);
    const found = remote && (await fetchBranch(git, remote, name));
    if (found) return found.commit;
    throw new WardenError(
      "git_failed",
      `the remote has no branch ${name}`,
      "put it back, or close the pull request",
    );
  };
  const commit = await fetch("fetch", pull.base);
  // A reviewer may have pushed to the branch.
  const head = (await findCommit(git, pull.head)) ?? (await fetch("push", change.branch));
  const copied: string[] = [];
  for (const [taken, mergeCommit] of merged) {
    const isCopied = (await has(git, commit, mergeCommit)) && !(await has(git, commit, taken));
    if (isCopied && (await has(git, head, taken)) && !(await has(git, head, mergeCommit))) copied.push(taken);
  }
  const snapshot = await findLeftOut(git, { snapshot: null }, head, { known: [commit], others: copied });
  const { conflicts: files } = await compareWithTarget(git, { head, snapshot }, commit);
  return files.length + copied.length > 0 ? { commit, files, copied } : null;
}

async function has(git: Git, tip: string, commit: string): Promise<boolean> {
  return (await findCommit(git, commit)) !== null && isAncestor(git, commit, tip);
}
