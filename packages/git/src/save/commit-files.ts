import fs from "node:fs/promises";
import path from "node:path";
import { readText } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { commitTree, findCommit, isAncestor, treeOf } from "../repository/commits.ts";
import { copyIndex, revealHiddenEdits, stageEverything } from "./stage.ts";

/** A workspace that is whole, with a `git` that can reach no other repository. */
export interface OpenWorkspace {
  git: Git;
  registration: string;
  scratch: string;
}

/** A commit on top of HEAD with the workspace's files as they are, or HEAD if it has them. No ref moves. */
export async function commitFiles(
  open: OpenWorkspace,
  base: string,
  message: string,
  copied?: string[],
): Promise<string> {
  const { git, registration, scratch } = open;
  const head = await run(git, ["rev-parse", "--verify", "HEAD"]);
  const index = path.join(scratch, "index");
  const staging = await copyIndex(git, index);
  await revealHiddenEdits(staging);
  const tree = await stageEverything(staging, base, copied);
  // With the old index, a later `git commit` in a kept workspace would undo this one.
  await fs.rename(index, path.join(registration, "index"));

  const parents = [head];
  for (const merging of (await readText(path.join(registration, "MERGE_HEAD")))?.split("\n") ?? []) {
    if (merging !== "" && !(await isAncestor(git, merging, head))) parents.push(merging);
  }
  if (parents.length === 1 && tree === (await treeOf(git, head))) return head;
  return commitTree(git, tree, parents, message);
}

/** HEAD names no commit after `checkout --orphan`, or once its branch is deleted. It goes back to its last one. */
export async function recoverHead({ git, registration }: OpenWorkspace, fallback: string): Promise<void> {
  if ((await findCommit(git, "HEAD")) !== null) return;
  // git will not show the log of such a HEAD.
  const log = (await readText(path.join(registration, "logs", "HEAD"))) ?? "";
  const commits = log.split("\n").flatMap((line) => line.split(" ", 2));
  await detachHead(git, commits.findLast((commit) => /[^0]/.test(commit)) ?? fallback);
}

export async function detachHead(git: Git, commit: string): Promise<void> {
  await run(git, ["update-ref", "--no-deref", "-m", "warden", "HEAD", commit]);
}
