import fs from "node:fs/promises";
import path from "node:path";
import { attempt, type Git, list, outputOf, pin, run } from "../command/git.ts";
import { DENSE } from "../save/index-file.ts";

interface Sides {
  bases: string[];
  ours: string;
  theirs: string;
}

/**
 * Merges in an empty folder, so that no checkout changes. `merging` has the result in its index.
 * `git merge-tree` would need git 2.38.
 */
export async function mergeAside(
  git: Git,
  scratch: string,
  { bases, ours, theirs }: Sides,
): Promise<{ merging: Git; conflicts: string[] }> {
  const dir = await fs.mkdtemp(path.join(scratch, "merge-"));
  const GIT_DIR = git.pinned?.GIT_DIR ?? (await run(git, ["rev-parse", "--absolute-git-dir"]));
  const merging = pin({ ...git, dir }, { GIT_DIR, GIT_WORK_TREE: dir, GIT_INDEX_FILE: `${dir}.index` });
  await run(merging, [...DENSE, "read-tree", ours]);
  const merge = [...DENSE, "merge-recursive", ...bases, "--", ours, theirs];
  const result = await attempt(merging, merge);
  const unmerged = ["diff-files", "-z", "--name-only", "--diff-filter=U"];
  const conflicts = result.code === 1 ? await list(merging, unmerged) : [];
  if (conflicts.length === 0) outputOf(merging, merge, result);
  return { merging, conflicts };
}
