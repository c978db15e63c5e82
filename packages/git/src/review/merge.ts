import { countOf, WardenError } from "@warden/base";
import { attempt, type Git, outputOf, run } from "../command/git.ts";
import { branchNamedBy } from "../repository/base.ts";
import { commitTree, isAncestor, treeOf } from "../repository/commits.ts";
import { withLock } from "../repository/locks.ts";
import { wantsSigning } from "../repository/signing.ts";
import { snapshotUncommitted } from "../repository/uncommitted.ts";
import { findMergeBases, mergeTree } from "./merge-trees.ts";
import { updateFiles } from "./update-files.ts";

export interface Merging {
  commit: string;
  /** A commit that the work was built on and that the merge leaves out, such as that of the user's uncommitted files. */
  snapshot?: string | null;
  /** Names the commit in an error. */
  what: string;
  /** The command that has this done on the work's own branch. */
  followUp(task: string): string;
  /** For a merge commit, and for a squash. */
  messages: { merge: string; squash: string };
  squash: boolean;
}

export interface Merged {
  branch: string;
  commit: string;
  result: "fast_forward" | "merged" | "squashed" | "applied" | "already_merged";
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
    const bases = await findMergeBases(git, ours, merging.commit);
    if (bases.length === 0) {
      throw new WardenError(
        "conflict",
        `${git.dir} shares no history with that work`,
        "merge it in a clone of the run's repository",
      );
    }
    if (bases.includes(merging.commit)) return { branch, commit: ours, result: "already_merged" };
    const { snapshot } = merging;
    if (snapshot && !(await isAncestor(git, snapshot, ours)))
      return mergeBesideUncommitted(git, { branch, ours, snapshot }, merging);

    const isAhead = !merging.squash && bases.includes(ours);
    const merged = isAhead
      ? ({ commit: merging.commit, result: "fast_forward" } as const)
      : await combine(git, ours, merging, branch);
    if (merged.commit !== ours) await advance(git, merged.commit);
    return { branch, ...merged };
  });
}

async function combine(
  git: Git,
  ours: string,
  merging: Merging,
  branch: string,
): Promise<Omit<Merged, "branch">> {
  const { commit, messages, squash } = merging;
  const { tree, conflicts } = await mergeTree(git, ours, commit);
  if (tree === null) throw conflictWith(branch, branch, conflicts, merging);
  if (!squash)
    return { commit: await commitAsUser(git, tree, [ours, commit], messages.merge), result: "merged" };
  if (tree === (await treeOf(git, ours))) return { commit: ours, result: "already_merged" };
  return { commit: await commitAsUser(git, tree, [ours], messages.squash), result: "squashed" };
}

/**
 * The user's uncommitted changes stay uncommitted, and the work becomes one commit below them. Work that cannot stand without
 * them joins them in the files.
 */
async function mergeBesideUncommitted(
  git: Git,
  { branch, ours, snapshot }: { branch: string; ours: string; snapshot: string },
  merging: Merging,
): Promise<Merged> {
  const files = await snapshotUncommitted(git.dir, git);
  const inFiles = await mergeTree(git, files, merging.commit, snapshot);
  if (inFiles.tree === null)
    throw conflictWith(branch, `your files on ${branch}`, inFiles.conflicts, merging);
  const { tree } = await mergeTree(git, ours, merging.commit, snapshot);
  const isCommitted = tree !== null && tree !== (await treeOf(git, ours));
  const commit = isCommitted ? await commitAsUser(git, tree, [ours], merging.messages.squash) : ours;

  const hasChanged = await updateFiles(git, { before: files, after: inFiles.tree, branch, ours, commit });
  return { branch, commit, result: isCommitted ? "squashed" : hasChanged ? "applied" : "already_merged" };
}

async function commitAsUser(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  return commitTree(git, tree, parents, message, { sign: await wantsSigning(git) });
}

function conflictWith(
  branch: string,
  other: string,
  conflicts: string[],
  { what, commit, followUp }: Merging,
): WardenError {
  const named = [
    ...conflicts.slice(0, CONFLICTS_NAMED),
    ...(conflicts.length > CONFLICTS_NAMED ? ["…"] : []),
  ];
  const onItsBranch = followUp(`merge ${branch} and resolve the conflicts`);
  return new WardenError(
    "merge_conflict",
    `${what} conflicts with ${other} in ${countOf(conflicts.length, "file")}, so nothing was changed: ${named.join(", ")}`,
    `resolve it by hand with \`git merge ${commit}\`, or have that done with \`${onItsBranch}\` and then merge again`,
  );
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
