import path from "node:path";
import { WardenError } from "@warden/base";
import { below, type RawPath, raw, readText } from "@warden/files";
import { attempt, configEnv, pin, run } from "../command/git.ts";
import { commitTree, findCommit, isAncestor, treeOf } from "../repository/commits.ts";
import { identityOf } from "../repository/identity.ts";
import { gitlinkAt, pathsWithin, submoduleTest } from "../repository/submodules.ts";
import { copyUntrusted } from "../sandbox/untrusted.ts";
import { findBranch } from "../workspace/branch.ts";
import { type EmptyFile, mendEmptyFiles } from "./empty-files.ts";
import { removeEntries, writeTree } from "./index-file.ts";
import { findStandIns } from "./links.ts";
import { type OpenRepository, openCheckout } from "./open-repository.ts";
import type { Reading } from "./reading.ts";
import { type Staged, stage } from "./stage.ts";
import { findUpstreamFiles } from "./upstream-files.ts";

/** A checkout in a workspace, as it stands. */
export interface Checkout extends Staged {
  repository: OpenRepository;
  /** From the top of the workspace. */
  folder: string;
  /** Its commit when the run began, and at the branch's base. Null if it had none. */
  start: string | null;
  base: string | null;
  /** HEAD, or a commit on top of it with the files as they are. No ref points to it. */
  commit: string;
  /** The run's own commits that its files are based on: HEAD, and those of a merge that is not committed. */
  parents: string[];
  /** Links that are not work, and so are not in the commit. */
  standIns: RawPath[];
  /** What a power cut may have emptied. */
  emptied: EmptyFile[];
  submodules: Checkout[];
}

export interface FileChange {
  /** git's letter for it: A, D, M or T. */
  status: string;
  path: string;
}

/** What the commits that warden makes say. With one date, a repeated save makes the same commits. */
export interface Signature {
  message(files: FileChange[]): string;
  date: Date;
}

type Place = Pick<Checkout, "repository" | "folder" | "start" | "base">;

/** The workspace's own checkout, with its submodules. */
export async function readWorkspace(reading: Reading, signature: Signature): Promise<Checkout> {
  const { workspace, manifest, source } = reading;
  const repository = await openCheckout(reading, "");
  if (repository === null) {
    throw new WardenError(
      "git_failed",
      `${workspace.dir} is no longer a repository: its .git was deleted, moved or damaged`,
      "copy the files that you need out of it",
    );
  }
  const start =
    manifest?.repositories[0]?.start ?? (await findBranch(source.git, workspace.branch)) ?? workspace.base;
  return readCheckout(reading, { repository, folder: "", start, base: workspace.base }, signature);
}

/** In a side worktree, a submodule that is checked out counts as a nested repository. */
export async function readCheckout(
  reading: Reading,
  place: Place,
  signature: Signature,
  isSideWorktree = false,
): Promise<Checkout> {
  const { repository, folder, start, base } = place;
  const { git, gitDir } = repository;
  const { isSandboxed, branch } = reading.workspace;
  const parent = (await findCommit(git, "HEAD")) ?? (await findBranch(git, branch)) ?? start;
  // git cannot work with a HEAD whose commit is missing, and a sandbox's copy is warden's to mend.
  if (isSandboxed && parent !== null) await attempt(git, ["update-ref", "--no-deref", "HEAD", parent]);

  const submodules: Checkout[] = [];
  const commitOf = async (name: string): Promise<string> => {
    const inside = await openCheckout(reading, below(folder, name));
    if (inside === null) throw unreadable(path.join(reading.workspace.dir, folder, name));
    const at = (commit: string | null): Promise<string | null> | null =>
      commit === null ? null : gitlinkAt(git, commit, name).catch(() => null);
    const where = {
      repository: inside,
      folder: below(folder, name),
      start: await at(start),
      base: await at(base),
    };
    const submodule = await readCheckout(reading, where, signature);
    submodules.push(submodule);
    return submodule.commit;
  };
  const copyAside = async (files: RawPath[]): Promise<string> => {
    const copy = await reading.scratch();
    await copyUntrusted(
      reading.root,
      [below(raw(folder), ".gitattributes"), ...files.map((file) => below(raw(folder), file))],
      copy,
    );
    return path.join(copy, folder);
  };
  const emptied: EmptyFile[] = [];
  const staged = await stage(git, {
    gitDir,
    scratch: await reading.scratch(),
    leftOut: pathsWithin(folder, reading.copied),
    findExempt: (files) =>
      findUpstreamFiles(
        git,
        files,
        [start, reading.manifest?.target].flatMap((id) => id ?? []),
      ),
    isSubmodule: isSideWorktree ? async () => false : submoduleTest(git, start),
    commitOf,
    // A sandbox that is still running could put a link in the way between git's look at a path and its read.
    copyAside: isSandboxed && reading.isInUse ? copyAside : undefined,
    async mend(readable) {
      if (reading.mayHaveLostWrites) emptied.push(...(await mendEmptyFiles(readable)));
    },
  });

  const standIns = start === null ? [] : await findStandIns(reading, git, folder, start, staged.tree);
  await removeEntries(staged.staging, standIns);
  const tree = standIns.length > 0 ? await writeTree(staged.staging) : staged.tree;
  const parents = parent === null ? [] : [parent, ...(await findMerging(repository, parent))];
  const isUnchanged = parent !== null && parents.length === 1 && tree === (await treeOf(git, parent));
  const commit = isUnchanged ? parent : await commitAs(reading, repository, tree, parents, signature);
  return { ...place, ...staged, tree, commit, parents, standIns, emptied, submodules };
}

export async function commitAs(
  { workspace, source }: Reading,
  { git }: Pick<OpenRepository, "git">,
  tree: string,
  parents: string[],
  { message, date }: Signature,
): Promise<string> {
  const when = `${Math.floor(date.getTime() / 1000)} ${zoneOf(date)}`;
  const identity = workspace.isSandboxed
    ? configEnv(git.env, Object.entries(await identityOf(source.git)))
    : {};
  const signing = pin(
    { ...git, env: { ...git.env, ...identity } },
    { GIT_AUTHOR_DATE: when, GIT_COMMITTER_DATE: when },
  );
  const [parent] = parents;
  const listing = parent
    ? await run(git, ["diff-tree", "-r", "-z", "--name-status", "--no-renames", parent, tree, "--"])
    : "";
  const files = [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status = "", file = ""]) => ({
    status,
    path: file,
  }));
  return commitTree(signing, tree, parents, message(files));
}

function zoneOf(date: Date): string {
  return /GMT([+-]\d{4})/.exec(date.toString())?.[1] ?? "+0000";
}

/** A merge that was not committed still counts as one. This is a file in every format of refs. */
async function findMerging({ git, gitDir }: OpenRepository, head: string): Promise<string[]> {
  const merging: string[] = [];
  for (const id of (await readText(path.join(gitDir, "MERGE_HEAD")))?.match(/^[0-9a-f]{40,}$/gm) ?? [])
    if ((await findCommit(git, id)) !== null && !(await isAncestor(git, id, head))) merging.push(id);
  return merging;
}

export function unreadable(dir: string): WardenError {
  return new WardenError(
    "git_failed",
    `the repository at ${dir} cannot be read, so its commits cannot be saved`,
    "move that folder somewhere safe, then try again",
  );
}
