import type { Git } from "../command/git.ts";
import { commitTree } from "../repository/commits.ts";
import { findMergeBases, mergeWithMarkers } from "./merge-trees.ts";

export interface Joined {
  commit: string;
  /** The files that conflict. The commit has them as git leaves them, with their markers. */
  conflicts: string[];
}

/** Merges each of the others into `base`, with a merge commit only where one is needed. No ref or checkout changes. */
export async function mergeAll(
  git: Git,
  base: string,
  others: { commit: string; message: string }[],
): Promise<Joined> {
  let head = base;
  const files = new Set<string>();
  for (const { commit, message } of others) {
    const shared = await findMergeBases(git, head, commit);
    if (shared.includes(commit)) continue;
    if (shared.includes(head)) {
      head = commit;
      continue;
    }
    const [merged] = await mergeWithMarkers(git, [[head, commit]]);
    if (!merged) throw new Error("git merge-tree gave no result");
    for (const file of merged.conflicts) files.add(file);
    const subject = merged.isClean ? message : `${message}, with its conflicts still to resolve`;
    head = await commitTree(git, merged.tree, [head, commit], subject);
  }
  return { commit: head, conflicts: [...files] };
}
