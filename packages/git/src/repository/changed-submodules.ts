import path from "node:path";
import { exists } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { pathsWithin } from "../save/submodules.ts";
import { findBranch } from "../workspace/branch.ts";

/** A run's work in one repository. */
export interface BranchWork {
  git: Git;
  branch: string;
  base: string;
  commit: string;
  copied: string[];
}

/** The user's submodules in which the run's work was saved, the innermost first. */
export async function changedSubmodules({
  git,
  branch,
  base,
  commit,
  copied,
}: BranchWork): Promise<BranchWork[]> {
  const changes = await run(git, ["diff-tree", "-r", "-z", "--ignore-submodules=none", base, commit, "--"]);
  const found: BranchWork[] = [];
  for (const [, from = "", folder = ""] of changes.matchAll(/:160000 160000 (\w+) \w+ M\0([^\0]+)\0/g)) {
    const inside = { ...git, dir: path.join(git.dir, folder) };
    const tip = (await exists(path.join(inside.dir, ".git"))) ? await findBranch(inside, branch) : null;
    if (tip === null) continue;
    const work = { git: inside, branch, base: from, commit: tip, copied: pathsWithin(folder, copied) };
    found.push(...(await changedSubmodules(work)), work);
  }
  return found;
}
