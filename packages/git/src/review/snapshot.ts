import fs from "node:fs/promises";
import path from "node:path";
import { exists } from "@warden/files";
import { type Git, pin, run } from "../command/git.ts";
import { findCommit, treeOf } from "../repository/commits.ts";
import { copyIndex, revealHiddenEdits, stageEverything } from "../save/stage.ts";
import { gitlinkAt, gitlinksOf, pathsWithin } from "../save/submodules.ts";

export type Range = [from: string, to: string];

/**
 * The trees of the base and of the files as they are now. No commit holds a submodule's edits yet, so one that has
 * changed is a plain folder in both. `git` writes to `objects` in `scratch`.
 */
export async function snapshot(git: Git, base: string, leftOut: string[], scratch: string): Promise<Range> {
  const index = path.join(await fs.mkdtemp(path.join(scratch, "index-")), "index");
  const staging = await copyIndex(git, index);
  await revealHiddenEdits(staging);
  let to = await stageEverything(staging, base, leftOut);
  let from = await treeOf(git, base);

  for (const folder of await gitlinksOf(staging)) {
    const dir = path.join(git.dir, folder);
    const start = await gitlinkAt(git, base, folder);
    if (start === null || !(await exists(path.join(dir, ".git")))) continue;
    const inside = pin({ ...git, dir }, { GIT_DIR: path.join(dir, ".git"), GIT_WORK_TREE: dir });
    const objects = path.join(await run(inside, ["rev-parse", "--absolute-git-dir"]), "objects");
    await fs.appendFile(path.join(scratch, "objects", "info", "alternates"), `${objects}\n`);
    if ((await findCommit(inside, start)) === null) continue;
    const [before, after] = await snapshot(inside, start, pathsWithin(folder, leftOut), scratch);
    if (before === after) continue;
    from = await graft(staging, from, folder, before);
    to = await graft(staging, to, folder, after);
  }
  return [from, to];
}

async function graft(staging: Git, tree: string, folder: string, subtree: string): Promise<string> {
  await run(staging, ["read-tree", tree]);
  await run(staging, ["update-index", "--force-remove", "--", folder]);
  await run(staging, ["read-tree", "-i", `--prefix=${folder}/`, subtree]);
  return run(staging, ["write-tree"]);
}
