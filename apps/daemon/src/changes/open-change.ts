import { isWardenError, WardenError } from "@warden/base";
import { fetchBranch, type Git, requireCommonDir } from "@warden/git";
import { isClosed } from "@warden/protocol";
import { type GitRun, useOf } from "../repos/workspaces/git-run.ts";
import type { Access, RepositoryUse } from "../repos/workspaces/repositories.ts";
import { runLabel } from "../runs/lookup.ts";
import type { ChangeRecord } from "./record.ts";
import type { ChangeServices } from "./services.ts";
import type { Tip } from "./tips.ts";

/** A change with its repository at hand. Whatever shows, pushes or merges it takes the commit from here. */
export interface OpenChange {
  change: ChangeRecord;
  runs: GitRun[];
  latest: GitRun;
  use: RepositoryUse;
  git: Git;
  tip: Tip;
}

type Services = Pick<ChangeServices, "changes" | "tips" | "repositories">;

export async function openChange(services: Services, run: GitRun, access: Access): Promise<OpenChange> {
  const { changes, tips, repositories } = services;
  const change = await changes.of(run);
  // The caller's record of its run may be ahead of the stored one.
  const runs = (await changes.runsOf(change)).map((each) => (each.id === run.id ? run : each));
  const use = useOf(run, access);
  const git = await repositories.open(use);
  await requireCommonDir(git.dir, git);
  return { change, runs, latest: runs.at(-1) ?? run, use, git, tip: await tips.of(git, change) };
}

/** The target's commit on the remote, by a name for it. Empty if the remote cannot be reached, which can only hide a merge. */
export async function fetchTarget(
  { repositories }: Pick<Services, "repositories">,
  { git, use }: Pick<OpenChange, "git" | "use">,
  branch: string | null,
): Promise<Map<string, string>> {
  try {
    const remote = await repositories.remoteOf(use, "fetch", branch);
    const found = remote && (await fetchBranch(git, remote, branch));
    return new Map(found ? [[`${remote?.name ?? "origin"}/${found.branch}`, found.commit]] : []);
  } catch (error) {
    if (isWardenError(error, "git_failed")) return new Map();
    throw error;
  }
}

export function requireIdle({ branch }: ChangeRecord, runs: GitRun[]): void {
  const holder = runs.find(({ state }) => !isClosed(state));
  if (!holder) return;
  throw new WardenError(
    "conflict",
    `${runLabel(holder)} is still open on the branch ${branch}`,
    holder.interactive
      ? `end it with \`warden finish ${holder.id}\``
      : `wait for it with \`warden wait ${holder.id}\``,
  );
}

/** `reviewed` is the start of a commit's id. */
export function requireHead(
  { id, branch }: ChangeRecord,
  head: string | null,
  reviewed: string | undefined,
): void {
  if (reviewed === undefined || head?.startsWith(reviewed)) return;
  throw new WardenError(
    "conflict",
    `${branch} has moved on from ${reviewed.slice(0, 10)}${head === null ? "" : ` to ${head.slice(0, 10)}`}`,
    `review it again with \`warden diff ${id}\``,
  );
}

export function noCommit(run: GitRun, action: string): WardenError {
  return new WardenError(
    "conflict",
    `${runLabel(run)} has no commit to ${action}`,
    `see what it did with \`warden logs ${run.id}\``,
  );
}
