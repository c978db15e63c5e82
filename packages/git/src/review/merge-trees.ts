import fs from "node:fs/promises";
import path from "node:path";
import { withScratch } from "@warden/files";
import { ask, attempt, type Git, list, outputOf, pin, run } from "../command/git.ts";
import { commitTree, isAncestor, treeOf } from "../repository/commits.ts";
import { DENSE } from "../save/index-file.ts";

export interface MergedTree {
  /** Null if there are conflicts. */
  tree: string | null;
  conflicts: string[];
}

type Pair = [ours: string, theirs: string];

const UNKNOWN_OPTION = /^(usage: git merge-tree|error: unknown option)/m;

/** Merges each pair of commits, which must share some history. No checkout changes. */
export async function mergeTrees(git: Git, pairs: Pair[]): Promise<MergedTree[]> {
  if (pairs.length === 0) return [];
  const args = ["merge-tree", "--stdin", "--name-only", "--no-messages"];
  const result = await attempt(git, args, pairs.map((pair) => `${pair.join(" ")}\n`).join(""));
  if (result.code !== 0 && UNKNOWN_OPTION.test(result.stderr)) {
    const merged: MergedTree[] = [];
    for (const pair of pairs) merged.push(await mergeInFolder(git, pair));
    return merged;
  }
  const entries = outputOf(git, args, result).matchAll(/([01])\0(\w+)\0((?:[^\0]+\0)*)\0/g);
  return [...entries].map(([, isClean, tree = "", files = ""]) => ({
    tree: isClean === "1" ? tree : null,
    conflicts: files.split("\0").filter(Boolean),
  }));
}

/** What `theirs` has of `leftOut` stays out of the result, and so `ours` need not have that commit. */
export async function mergeTree(
  git: Git,
  ours: string,
  theirs: string,
  leftOut: string | null = null,
): Promise<MergedTree> {
  // As a parent it counts as merged already.
  const side =
    leftOut === null ? ours : await commitTree(git, await treeOf(git, ours), [ours, leftOut], "Base");
  const [merged] = await mergeTrees(git, [[side, theirs]]);
  if (!merged) throw new Error("git merge-tree gave no result");
  return merged;
}

export async function findMergeBases(git: Git, first: string, second: string): Promise<string[]> {
  return (await ask(git, ["merge-base", "--all", first, second]))?.split("\n") ?? [];
}

/** Gives `use` a git whose new objects are thrown away, so that a trial merge leaves nothing in the repository. */
export async function withoutKeeping<Result>(git: Git, use: (git: Git) => Promise<Result>): Promise<Result> {
  const objects = path.resolve(git.dir, await run(git, ["rev-parse", "--git-path", "objects"]));
  return withScratch("git", (scratch) =>
    use(
      pin(git, { GIT_OBJECT_DIRECTORY: scratch, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) }),
    ),
  );
}

/** git before 2.39, which Ubuntu 22.04 has, can merge only in a checkout. An empty folder will do for one. */
function mergeInFolder(git: Git, [ours, theirs]: Pair): Promise<MergedTree> {
  return withScratch("git", async (scratch) => {
    const dir = await fs.mkdtemp(path.join(scratch, "merge-"));
    const GIT_DIR = await run(git, ["rev-parse", "--absolute-git-dir"]);
    const merging = pin({ ...git, dir }, { GIT_DIR, GIT_WORK_TREE: dir, GIT_INDEX_FILE: `${dir}.index` });
    await run(merging, [...DENSE, "read-tree", ours]);
    const merge = [
      ...DENSE,
      "merge-recursive",
      ...(await findMergeBases(git, ours, theirs)),
      "--",
      ours,
      theirs,
    ];
    const result = await attempt(merging, merge);
    const unmerged = ["diff-files", "-z", "--name-only", "--diff-filter=U"];
    const conflicts = result.code === 1 ? await list(merging, unmerged) : [];
    if (conflicts.length > 0) return { tree: null, conflicts };
    outputOf(merging, merge, result);
    return { tree: await run(merging, ["write-tree"]), conflicts };
  });
}

/** A commit that has both, for a diff to start from. It is the same each time, and null if the two conflict. */
export async function joinCommits(git: Git, first: string, second: string): Promise<string | null> {
  if (await isAncestor(git, first, second)) return second;
  if (await isAncestor(git, second, first)) return first;
  const { tree } = await mergeTree(git, first, second);
  const dated = pin(git, { GIT_AUTHOR_DATE: "@0 +0000", GIT_COMMITTER_DATE: "@0 +0000" });
  return tree && commitTree(dated, tree, [first, second], "Base");
}
