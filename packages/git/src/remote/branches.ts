import { isWardenError } from "@warden/base";
import { attempt, type Git } from "../command/git.ts";
import { findCommit, isAncestor } from "../repository/commits.ts";
import { pushLargeFiles } from "./large-files.ts";
import { type Remote, reach } from "./remote.ts";

export interface RemoteBranch {
  branch: string;
  commit: string;
}

/** The branch of that name, or with null the default one. Null if the remote has none such. */
export async function findRemoteBranch(
  git: Git,
  remote: Remote,
  branch: string | null,
): Promise<RemoteBranch | null> {
  const ref = branch === null ? "HEAD" : `refs/heads/${branch}`;
  const listing = await reach(git, remote, ["ls-remote", "--symref", "--", remote.target, ref]);
  const values = listing
    .split("\n")
    .filter((line) => line.endsWith(`\t${ref}`))
    .map((line) => line.slice(0, -ref.length - 1));
  const commit = values.find((value) => !value.startsWith("ref: "));
  const name = branch ?? values.find((value) => value !== commit)?.replace("ref: refs/heads/", "");
  return commit === undefined || name === undefined ? null : { branch: name, commit };
}

/** Whether the remote says that it has no branch or tag of that name. False if it cannot be asked. */
export async function lacksRef(git: Git, remote: Remote, name: string): Promise<boolean> {
  const refs = [`refs/heads/${name}`, `refs/tags/${name}`, name];
  try {
    const listing = await reach(git, remote, ["ls-remote", "--", remote.target, ...refs]);
    return !refs.some((ref) => `${listing}\n`.includes(`\t${ref}\n`));
  } catch (error) {
    if (isWardenError(error, "git_failed")) return false;
    throw error;
  }
}

/** A remote's branch, with its commits brought here. No ref is written, so nothing of the user's moves and no lock is needed. */
export async function fetchBranch(
  git: Git,
  remote: Remote,
  branch: string | null,
): Promise<RemoteBranch | null> {
  const found = await findRemoteBranch(git, remote, branch);
  if (found === null) return null;
  const { code } = await attempt(git, [
    "rev-list",
    "--objects",
    "--quiet",
    found.commit,
    "--not",
    "--all",
    "--",
  ]);
  if (code !== 0) await fetchCommit(git, remote, found.commit, `refs/heads/${found.branch}`);
  return found;
}

/** Brings `commit` here by way of `ref`, which leads to it. */
export async function fetchCommit(git: Git, remote: Remote, commit: string, ref = commit): Promise<void> {
  const nothingElse = [
    "--no-tags",
    "--no-prune",
    "--no-recurse-submodules",
    "--no-auto-gc",
    "--no-write-fetch-head",
  ];
  await reach(git, remote, ["fetch", "--quiet", ...nothingElse, "--refmap=", "--", remote.target, ref]);
  // The branch was rewritten in between.
  if (ref !== commit && (await findCommit(git, commit)) === null) await fetchCommit(git, remote, commit);
}

/** Never by force. It is enough that the remote's branch has the commit, whoever put it there. */
export async function pushBranch(git: Git, remote: Remote, { branch, commit }: RemoteBranch): Promise<void> {
  const isThere = async (): Promise<boolean> => {
    const theirs = await fetchBranch(git, remote, branch);
    return theirs !== null && isAncestor(git, commit, theirs.commit);
  };
  // Asked first for its short deadline. Its answer may come from a fetch URL, so it cannot stand in for the push.
  await findRemoteBranch(git, remote, branch);
  // First, or the branch would point to files that no one else can get.
  await pushLargeFiles(git, remote, commit);
  const nothingElse = ["--no-follow-tags", "--recurse-submodules=no", "--no-signed", "--no-verify"];
  try {
    await reach(git, remote, [
      "push",
      "--quiet",
      ...nothingElse,
      "--",
      remote.target,
      `${commit}:refs/heads/${branch}`,
    ]);
  } catch (error) {
    // A killed daemon's push goes on by itself, and can get there first.
    if (!(await isThere().catch(() => false))) throw error;
  }
}
