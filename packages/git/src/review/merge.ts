import { countOf, WardenError } from "@warden/base";
import { withScratch } from "@warden/files";
import { ask, attempt, type Git, outputOf, run } from "../command/git.ts";
import { branchNamedBy } from "../repository/base.ts";
import { commitTree, isAncestor, treeOf } from "../repository/commits.ts";
import { withLock } from "../repository/locks.ts";
import { mergeAside } from "../repository/merge-aside.ts";

export interface Merging {
  commit: string;
  /** Names the commit in an error. */
  what: string;
  message: string;
  squash: boolean;
}

export interface Merged {
  branch: string;
  commit: string;
  result: "fast_forward" | "merged" | "squashed" | "already_merged";
}

const CONFLICTS_NAMED = 50;

/** Merges into the branch of the checkout at `git.dir`. The result is made aside, so a failure changes nothing. */
export function mergeIntoCheckout(git: Git, merging: Merging): Promise<Merged> {
  return withLock(`merge ${git.dir}`, async () => {
    const branch = await branchNamedBy(git);
    if (branch === null) {
      throw new WardenError(
        "conflict",
        `${git.dir} is on no branch`,
        "finish any rebase there, or check out a branch",
      );
    }
    const ours = await run(git, ["rev-parse", "HEAD"]);
    const merged = { branch, ...(await combine(git, ours, merging, branch)) };
    if (merged.commit !== ours) await advance(git, merged.commit);
    return merged;
  });
}

/** Whether `target` has the commit, or all its changes as after a squash or a rebase. */
export async function isMerged(git: Git, commit: string, target: string): Promise<boolean> {
  if (await isAncestor(git, commit, target)) return true;
  const [base] = await basesOf(git, target, commit);
  // Commits that cancel each other out change nothing anywhere, and are in no other branch for that.
  if (base === undefined || (await treeOf(git, base)) === (await treeOf(git, commit))) return false;
  return (await mergedTree(git, target, commit)).tree === (await treeOf(git, target));
}

async function combine(
  git: Git,
  ours: string,
  merging: Merging,
  branch: string,
): Promise<Omit<Merged, "branch">> {
  const { commit, what, message, squash } = merging;
  if (await isAncestor(git, commit, ours)) return { commit: ours, result: "already_merged" };
  if (!squash && (await isAncestor(git, ours, commit))) return { commit, result: "fast_forward" };

  const { tree, conflicts } = await mergedTree(git, ours, commit);
  if (tree === null) {
    const named = [
      ...conflicts.slice(0, CONFLICTS_NAMED),
      ...(conflicts.length > CONFLICTS_NAMED ? ["…"] : []),
    ];
    throw new WardenError(
      "merge_conflict",
      `${what} conflicts with ${branch} in ${countOf(conflicts.length, "file")}, so nothing was changed: ${named.join(", ")}`,
      `resolve it by hand with \`git merge ${commit}\`, or have the agent do it with \`warden continue\``,
    );
  }
  if (tree === (await treeOf(git, ours)) && squash) return { commit: ours, result: "already_merged" };
  const made = await commitTree(git, tree, squash ? [ours] : [ours, commit], message);
  return { commit: made, result: squash ? "squashed" : "merged" };
}

async function mergedTree(
  git: Git,
  ours: string,
  theirs: string,
): Promise<{ tree: string | null; conflicts: string[] }> {
  const bases = await basesOf(git, ours, theirs);
  if (bases.length === 0) {
    throw new WardenError(
      "conflict",
      `${git.dir} shares no history with that work`,
      "merge it in a clone of the run's repository",
    );
  }
  return withScratch("git", async (scratch) => {
    const { merging, conflicts } = await mergeAside(git, scratch, { bases, ours, theirs });
    return { tree: conflicts.length > 0 ? null : await run(merging, ["write-tree"]), conflicts };
  });
}

async function basesOf(git: Git, first: string, second: string): Promise<string[]> {
  return (await ask(git, ["merge-base", "--all", first, second]))?.split("\n") ?? [];
}

async function advance(git: Git, commit: string): Promise<void> {
  const careful = [
    "--ff-only",
    "--no-squash",
    "--no-autostash",
    "--no-overwrite-ignore",
    "--no-verify-signatures",
  ];
  const args = ["merge", "--quiet", ...careful, commit];
  const result = await attempt(git, args);
  if (result.code !== 0 && result.stderr.includes("would be overwritten")) {
    const files = [...result.stderr.matchAll(/^\t(.+)$/gm)].map(([, file]) => file);
    throw new WardenError(
      "merge_conflict",
      `the merge would overwrite uncommitted changes in ${git.dir}, so nothing was changed: ${files.join(", ")}`,
      "commit, stash or move those files, then try again",
    );
  }
  outputOf(git, args, result);
}
