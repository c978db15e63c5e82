import fs from "node:fs/promises";
import path from "node:path";
import { settle } from "@warden/async";
import { WardenError } from "@warden/base";
import { entriesOf, parentsOf, syncPath, unlessMissing } from "@warden/files";
import { lines, run } from "../command/git.ts";
import { importLargeFiles } from "../remote/large-files.ts";
import type { Source } from "../repository/source.ts";
import { checkedOutBranches, findBranch, unlockRefs } from "../workspace/branch.ts";
import { type Kept, listKept, newKeptRefs } from "./kept.ts";
import { copyObjects } from "./objects.ts";
import type { OpenRepository } from "./open-repository.ts";
import type { Reading } from "./reading.ts";

// Clocks of files are coarse.
const CLOCK_SLACK_MS = 2000;

/** Brings objects, with all that they lead to, from a repository of the workspace into a source, and onto its disk. */
export async function transfer(
  reading: Reading,
  from: OpenRepository,
  to: Source,
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  const since = Date.now() - CLOCK_SLACK_MS;
  await copyObjects(reading, from, to, ids);
  // A fetch from a shallow clone can succeed with a part of the history.
  const check = [
    "rev-list",
    "--objects",
    "--quiet",
    "--missing=allow-promisor",
    "--stdin",
    "--not",
    "--all",
    "--",
  ];
  await lines(to.git, check, ids);
  if (from.original !== null) await importLargeFiles(to, from.original);

  // git syncs the files that it writes, but not the folders that name them.
  const objects = path.join(to.commonDir, "objects");
  const folders = [objects, ...(await entriesOf(objects)).map((name) => path.join(objects, name))];
  await settle(
    folders.map(async (folder) => {
      if (((await unlessMissing(fs.stat(folder)))?.mtimeMs ?? 0) >= since) await syncPath(folder);
    }),
  );
}

/**
 * Moves the run's branch to `head`, unless that is null, and names what is kept aside, all at once. Gives every ref that is
 * kept there for the run. `superseded` is an earlier save of the same workspace, which need not be kept.
 */
export async function recordWork(
  reading: Reading,
  to: Source,
  head: string | null,
  kept: Kept[],
  superseded?: string,
): Promise<string[]> {
  const { id, branch } = reading.workspace;
  const { git, commonDir } = to;
  const ref = `refs/heads/${branch}`;
  const [before, present] = await settle([findBranch(git, branch), listKept(git, id)]);
  const isMoving = head !== null && head !== before;
  if (isMoving) await refuseCheckedOut(reading, to);
  const isReplaced =
    isMoving &&
    before !== null &&
    before !== superseded &&
    (await isOnlyOnBranch(to, ref, before, [head, ...kept.map((each) => each.id)]));
  const replaced = isReplaced ? [{ name: `replaced/${before.slice(0, 10)}`, id: before }] : [];
  const added = newKeptRefs(id, present, [...kept, ...replaced]);

  const updates = [...added].map(([name, object]) => `create ${name} ${object}`);
  if (isMoving) updates.push(before === null ? `create ${ref} ${head}` : `update ${ref} ${head} ${before}`);
  if (updates.length > 0) {
    await unlockRefs(commonDir, [ref, ...added.keys()]);
    await lines(git, ["update-ref", "-m", "warden", "--stdin"], updates);
    const folders = new Set(["reftable", ...[ref, ...added.keys()].flatMap(parentsOf)]);
    await settle([...folders].map((folder) => syncPath(path.join(commonDir, folder))));
  }
  return [...present.keys(), ...added.keys()].sort();
}

/** The run may have rewritten its branch, or the user may have added to it meanwhile. */
export async function isOnlyOnBranch(
  { git }: Source,
  ref: string,
  commit: string,
  saved: string[],
): Promise<boolean> {
  const beyond = [commit, ...saved.map((each) => `^${each}`)];
  if ((await lines(git, ["rev-list", "-1", "--stdin", "--"], beyond)).length === 0) return false;
  const others = ["--not", `--exclude=${ref}`, "--exclude=refs/warden/open/*", "--glob=refs/*"];
  return (await run(git, ["rev-list", "-1", commit, ...others, "--"])) !== "";
}

/** Moving the branch would leave that checkout with the run's work undone in its index. */
async function refuseCheckedOut({ workspace, root }: Reading, { git }: Source): Promise<void> {
  const holder = (await checkedOutBranches(git)).get(workspace.branch);
  if (holder === undefined || holder === root) return;
  throw new WardenError(
    "git_failed",
    `the branch ${workspace.branch} is checked out in ${holder}`,
    "switch to another branch there, then try again",
  );
}
