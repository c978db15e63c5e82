import fs from "node:fs/promises";
import path from "node:path";
import { exists, removeFolder } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { findCommit, isAncestor, treeOf } from "../repository/commits.ts";
import { requireCommonDir } from "../repository/find.ts";
import { Diff } from "../review/diff.ts";
import { absorb } from "../save/merge.ts";
import { describe, gatherOnBranch, readSavedWork, type SavedWork, type Saving } from "../save/save-work.ts";
import { revealHiddenEdits, stageEverything } from "../save/stage.ts";
import { saveSubmodules } from "../save/submodule-work.ts";
import { findBranch, moveBranch, unlockBranch } from "../workspace/branch.ts";
import type { Workspace } from "../workspace/create.ts";
import { isPartial } from "../workspace/partial.ts";
import { REPLICA_SUFFIX } from "./create.ts";
import { readOrigin } from "./plain-repository.ts";
import { replicate } from "./replica.ts";

interface Replica {
  git: Git;
  scratch: string;
  /** Of the branch in the repository. */
  tip: string | null;
}

/** As `saveWork`, for a clone that a sandbox has had. The clone is only read. */
export async function saveClone(options: Saving): Promise<SavedWork> {
  const { repo, base, branch, workspace, env, umask } = options;
  if (!(await isWhole(workspace))) return readSavedWork(options);
  const origin = { dir: repo, env, umask };
  const { git, scratch, tip } = await openReplica(options);
  try {
    const ownHead = await findCommit(git, "HEAD");
    const gathered = await gatherOnBranch(
      { git, registration: path.join(git.dir, ".git"), scratch },
      options,
    );
    const merged = await absorb(git, scratch, gathered, { commit: tip ?? base, what: branch });
    // A repeat makes the same commit at another time, and must not add it.
    const isThere =
      tip !== null &&
      (await treeOf(git, merged)) === (await treeOf(git, tip)) &&
      (await isAncestor(git, ownHead ?? tip, tip));
    const head = isThere ? tip : merged;
    if (head !== tip) {
      await fetchInto(origin, git, head);
      await unlockBranch(await requireCommonDir(repo, { env }), branch);
      await moveBranch(origin, branch, tip, head);
    }
    // What a sandbox wrote goes into no repository but the one that it was given.
    await saveSubmodules(git, { ...options, repo: null });
    return await describe(origin, base, head);
  } finally {
    await removeFolder(scratch);
  }
}

/** With the clone's files as they are now. Null if it is half made, half removed or gone. */
export async function diffClone(options: Workspace, leftOut: string[]): Promise<Diff | null> {
  if (!(await isWhole(options.workspace))) return null;
  let replica: Replica | undefined;
  try {
    replica = await openReplica(options);
    await revealHiddenEdits(replica.git);
    const tree = await stageEverything(replica.git, options.base, leftOut);
    if (await isWhole(options.workspace)) return new Diff(replica.git, [options.base, tree], replica.scratch);
  } catch (error) {
    if (replica) await removeFolder(replica.scratch);
    if (await isWhole(options.workspace)) throw error;
  }
  if (replica) await removeFolder(replica.scratch);
  return null;
}

async function isWhole(workspace: string): Promise<boolean> {
  return !(await isPartial(workspace)) && exists(workspace);
}

async function openReplica({ repo, base, branch, workspace, env }: Workspace): Promise<Replica> {
  const origin = await readOrigin({ dir: repo, env }, await requireCommonDir(repo, { env }));
  const tip = await findBranch(origin.git, branch);
  const scratch = await fs.mkdtemp(workspace + REPLICA_SUFFIX);
  try {
    const git = await replicate({ origin, workspace, base, tip: tip ?? base }, path.join(scratch, "tree"));
    return { git, scratch, tip };
  } catch (error) {
    await removeFolder(scratch);
    throw error;
  }
}

/** Each object is hashed and checked on its way in, since a sandbox may have written it by hand. */
async function fetchInto(origin: Git, replica: Git, commit: string): Promise<void> {
  await run(replica, ["update-ref", "--no-deref", "HEAD", commit]);
  const settings = [
    "protocol.file.allow=always",
    "fetch.fsckObjects=true",
    "gc.auto=0",
    "maintenance.auto=false",
  ];
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];
  await run(origin, [...settings.flatMap((setting) => ["-c", setting]), ...fetch, "--", replica.dir, "HEAD"]);
}
