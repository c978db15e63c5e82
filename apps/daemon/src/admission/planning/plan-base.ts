import { settle } from "@warden/async";
import { badInput, countOf, isWardenError } from "@warden/base";
import {
  branchNamedBy,
  countCommits,
  dirtySubmodules,
  fetchBranch,
  findBranch,
  findNamedCommit,
  type Git,
  guessDefaultBranch,
  hasUncommittedChanges,
  type Remote,
  resolveBase,
  snapshotUncommitted,
} from "@warden/git";
import type { RunSpec } from "@warden/protocol";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { FollowUp } from "./follow-up.ts";

/** Where a run's branch starts. */
export interface Base {
  commit: string;
  branch: string | null;
  /** It is the remote's branch, to be fetched again when the run starts. */
  followsRemote: boolean;
  warnings: string[];
}

/** The caller's HEAD, or the ref that was named. */
export async function localBase(
  git: Git,
  { base, include_dirty }: RunSpec,
  copy: string[] = [],
): Promise<Base> {
  if (include_dirty && base !== undefined) {
    throw badInput("--include-dirty builds on HEAD, so it cannot go with --base", "leave out one of the two");
  }
  const [committed, isDirty, branch] = await settle([
    resolveBase(git.dir, base, git),
    base === undefined && hasUncommittedChanges(git.dir, git),
    branchNamedBy(git, base),
  ]);
  const leftOut = `the uncommitted changes in ${git.dir} are left out; --include-dirty carries them in`;
  const submodules = isDirty && include_dirty ? await dirtySubmodules(git) : [];
  return {
    commit: isDirty && include_dirty ? await snapshotUncommitted(git.dir, git, copy) : committed,
    branch,
    followsRemote: false,
    warnings:
      isDirty && !include_dirty
        ? [leftOut]
        : submodules.map(
            (folder) =>
              `the uncommitted changes in the submodule ${folder} are left out; commit them there first`,
          ),
  };
}

/** A project with a path starts from its remote's branch if that can be fetched, and otherwise from its own. */
export async function projectBase(git: Git, remote: Remote | null, ref: string | undefined): Promise<Base> {
  const warnings: string[] = [];
  try {
    const fetched = remote && (await remoteBase(git, remote, ref));
    if (fetched) return { ...fetched, warnings: await describeAhead(git, fetched) };
  } catch (error) {
    if (!isWardenError(error, "git_failed")) throw error;
    warnings.push(
      `the remote could not be fetched, so the run starts from the local branch: ${error.message}`,
    );
  }
  const local = await localBase(git, { base: ref ?? (await guessDefaultBranch(git)) ?? "HEAD" });
  return { ...local, warnings };
}

/** For a mirror that has just been refreshed. */
export async function mirrorBase(git: Git, remote: Remote, ref: string | undefined): Promise<Base> {
  const named = ref === "HEAD" ? undefined : ref;
  const fetched = await remoteBase(git, remote, named);
  if (fetched) return fetched;
  const commit =
    named && ((await findNamedCommit(git, `origin/${named}`)) ?? (await findNamedCommit(git, named)));
  if (commit) return { commit, branch: null, followsRemote: false, warnings: [] };
  throw badInput(
    named === undefined
      ? `${remote.url} has no default branch`
      : `${JSON.stringify(named)} names no commit in ${remote.url}`,
    "give one of its branches, tags or commits with --base",
  );
}

/** A follow-up keeps the base of its branch. A retry takes the newest commit of the branch that the first run took. */
export async function followUpBase(
  git: Git,
  { git: earlier, internal }: GitRun,
  { change, base }: Pick<FollowUp, "change" | "base">,
): Promise<Base> {
  if (base !== null) return { commit: base, branch: earlier.base_branch, followsRemote: false, warnings: [] };
  const isFollowUp = change !== null;
  const followsRemote = !isFollowUp && internal.delivery.followsRemote;
  const staysPut =
    isFollowUp || followsRemote || internal.asked.options.include_dirty || earlier.base_branch === null;
  const newest = staysPut
    ? null
    : await findNamedCommit(
        git,
        internal.asked.options.base?.replace(/^HEAD$/, "") || `refs/heads/${earlier.base_branch}`,
      );
  return { commit: newest ?? earlier.base, branch: earlier.base_branch, followsRemote, warnings: [] };
}

/** After a `merge`, the user may expect the next run to have that work. */
async function describeAhead(git: Git, { branch, commit }: Base): Promise<string[]> {
  const own = branch === null ? null : await findBranch(git, branch);
  const ahead = own === null || own === commit ? 0 : await countCommits(git, commit, own);
  if (ahead === 0) return [];
  return [
    `it starts from the remote's ${branch}, and your ${branch} is ${countOf(ahead, "commit")} ahead of that; push yours, or start from it with \`--base heads/${branch}\``,
  ];
}

async function remoteBase(git: Git, remote: Remote, ref: string | undefined): Promise<Base | null> {
  // A bare repository's HEAD often names a branch that was never pushed.
  const candidates =
    ref === undefined ? [null, "main", "master"] : [ref.replace(/^(refs\/heads|origin)\//, "")];
  for (const branch of candidates) {
    const found = await fetchBranch(git, remote, branch);
    if (found) return { ...found, followsRemote: true, warnings: [] };
  }
  return null;
}
