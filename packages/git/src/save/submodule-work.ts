import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, exists } from "@warden/files";
import { WardenError } from "@warden/protocol";
import { type Git, run } from "../command/git.ts";
import { fetchCommit } from "../remote/branches.ts";
import { remoteAt } from "../remote/remote.ts";
import { checkedOutBranches, findBranch, moveBranch } from "../workspace/branch.ts";
import { commitFiles, detachHead, type OpenWorkspace } from "./commit-files.ts";
import { absorb } from "./merge.ts";
import { findStrays, type Stray } from "./strays.ts";
import { gitlinkAt, gitlinksOf, isSubmodule, pathsWithin } from "./submodules.ts";

interface Saving {
  /** The user's checkout of the same repository. With null, any work is refused. */
  repo: string | null;
  /** Where the user finds the files, if git works on a copy of them. */
  workspace: string;
  /** Null in a submodule that the run added. */
  base: string | null;
  branch: string;
  message: string;
  copied?: string[] | undefined;
}

/** Among the remote branches, so that what it reaches counts as held elsewhere. */
const SAVED = "refs/remotes/warden/saved";

/**
 * A submodule's commits die with the workspace, and no commit of the outer repository holds them. So its work goes to
 * the user's checkout of it, on a branch named as the run's. This throws for work that has no such place.
 */
export async function saveSubmodules(outer: Git, saving: Saving): Promise<void> {
  for (const folder of await gitlinksOf(outer)) {
    if (!(await isSubmodule(outer, saving.base ?? "HEAD", folder))) continue;
    const dir = path.join(outer.dir, folder);
    const workspace = path.join(saving.workspace, folder);
    const entries = await entriesOf(dir);
    if (entries.length === 0) continue;
    // git does not see files that are written to a submodule that was never checked out.
    if (!entries.includes(".git"))
      throw unsaved(workspace, "it is not checked out", `move its files out of ${workspace}`);

    const git = { ...outer, dir, pinned: { GIT_DIR: path.join(dir, ".git"), GIT_WORK_TREE: dir } };
    const inside = {
      ...saving,
      workspace,
      repo: saving.repo && path.join(saving.repo, folder),
      base: saving.base && (await gitlinkAt(outer, saving.base, folder)),
      copied: pathsWithin(folder, saving.copied ?? []),
    };
    await saveSubmodules(git, inside);
    await saveSubmodule(git, inside);
  }
}

async function saveSubmodule(git: Git, saving: Saving): Promise<void> {
  const { repo, workspace, base, branch, copied = [] } = saving;
  const registration = await run(git, ["rev-parse", "--absolute-git-dir"]);
  const strays = await findUnsaved(git, registration, saving);
  const status = ["status", "--porcelain", "--untracked-files=all", "--ignore-submodules=dirty", "--", "."];
  const changes = await run(git, [...status, ...copied.map((file) => `:(exclude,literal)${file}`)]);
  if (strays.length === 0 && changes === "") return;

  if (repo === null) throw unsaved(workspace, "a sandbox made them");
  if (base === null || !(await exists(path.join(repo, ".git")))) {
    throw unsaved(workspace, "you have no checkout of it to save them in");
  }
  const home = { ...git, dir: repo, pinned: { GIT_DIR: path.join(repo, ".git") } };
  if ((await checkedOutBranches(home)).has(branch)) {
    throw unsaved(workspace, `${branch} is checked out in ${repo}`, "switch to another branch there");
  }
  const before = await findBranch(home, branch);
  if (before !== null) {
    await fetchCommit(git, remoteAt(repo), before, `refs/heads/${branch}`);
    strays.push({ commit: before, what: branch });
  }
  const head = await gather(
    { git, registration, scratch: path.join(registration, "warden-scratch") },
    saving,
    strays,
  );
  await fetchCommit(home, remoteAt(registration), head);
  // A fetch from a shallow clone can succeed with a part of the history.
  await run(home, ["rev-list", "--objects", "--quiet", head, "--not", "--all", "--"]);
  await moveBranch(home, branch, before, head);
  await run(git, ["update-ref", SAVED, head]);
}

/** Leaves HEAD on a commit with the submodule's files, which is the one that the outer repository records. */
async function gather(open: OpenWorkspace, { message, copied }: Saving, strays: Stray[]): Promise<string> {
  const { git, registration, scratch } = open;
  for (const leftover of [scratch, path.join(registration, "HEAD.lock")]) {
    await fs.rm(leftover, { recursive: true, force: true });
  }
  await fs.mkdir(scratch);
  let head = await commitFiles(open, "HEAD", message, copied);
  await detachHead(git, head);
  for (const stray of strays) head = await absorb(git, scratch, head, stray);
  return head;
}

/** Unlike a worktree, a submodule shares no branch or stash with the user, so all of them are the run's. */
async function findUnsaved(git: Git, registration: string, { base, branch }: Saving): Promise<Stray[]> {
  const tips = await run(git, ["rev-parse", "HEAD", "--branches"]);
  const stashes = await run(git, ["stash", "list", "--format=%H %P"]);
  const candidates: Stray[] = [
    ...tips.split("\n").map((commit) => ({ commit, what: "the commits of another branch" })),
    ...stashes
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split(" "))
      .map(([commit = "", , , untracked]) => ({ commit, what: "stashed changes", untracked })),
    ...(await findStrays(git, registration, branch)),
  ];
  const elsewhere = ["--not", "--remotes", ...(base === null ? [] : [base])];
  const commits = candidates.map(({ commit }) => commit);
  const onlyHere = await run(git, ["rev-list", "--ignore-missing", ...commits, ...elsewhere, "--"]);
  return candidates.filter(({ commit }) => onlyHere.includes(commit));
}

function unsaved(
  dir: string,
  why: string,
  nextStep = `commit and push them from ${dir}, or move them out`,
): WardenError {
  return new WardenError(
    "git_failed",
    `the submodule ${path.basename(dir)} has changes that cannot be saved: ${why}`,
    nextStep,
  );
}
