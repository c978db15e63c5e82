import { run } from "../command/git.ts";
import { findBranch } from "../workspace/branch.ts";
import type { Source } from "./source.ts";
import { findSubmoduleHome, openHome, pathsWithin } from "./submodules.ts";

/** A run's work in one repository. */
export interface BranchWork {
  source: Source;
  branch: string;
  base: string;
  commit: string;
  copied: string[];
}

export interface SubmoduleWork extends BranchWork {
  /** From the top of the outermost repository. */
  folder: string;
}

/** The submodules in which the run's work was saved, the innermost first. */
export async function changedSubmodules(
  { source, branch, base, commit, copied }: BranchWork,
  mirrorOf: (url: string) => string,
): Promise<SubmoduleWork[]> {
  const diff = ["diff-tree", "-r", "-z", "--ignore-submodules=none", base, commit, "--"];
  const changes = await run(source.git, diff);
  const found: SubmoduleWork[] = [];
  for (const [, from = "", folder = ""] of changes.matchAll(/:160000 160000 (\w+) \w+ M\0([^\0]+)\0/g)) {
    const home = await findSubmoduleHome(source, folder, base, mirrorOf);
    const inside = home && (await openHome(home));
    const tip = inside && (await findBranch(inside.git, branch));
    if (!inside || !tip) continue;
    const work = {
      folder,
      source: inside,
      branch,
      base: from,
      commit: tip,
      copied: pathsWithin(folder, copied),
    };
    const nested = await changedSubmodules(work, mirrorOf);
    found.push(...nested.map((each) => ({ ...each, folder: `${folder}/${each.folder}` })), work);
  }
  return found;
}
