import path from "node:path";
import { coveredBy, exists, type RawPath, raw } from "@warden/files";
import { type Git, pin, rawly, run } from "../command/git.ts";
import { DENSE, GITLINK, readIndex, removeEntries, setEntries, writeTree } from "./index-file.ts";
import { readStatus, type Status } from "./status.ts";
import { TreeBuilder } from "./tree-builder.ts";

export interface Staging {
  /** Has the checkout's own index, which stays as it is. */
  gitDir: string;
  /** An empty folder. */
  scratch: string;
  /** Paths that stay out of the tree, tracked or not. */
  leftOut: string[];
  /** Of the tracked files among those, gives the ones that are in the tree all the same. */
  findExempt?(files: RawPath[]): Promise<RawPath[]>;
  isSubmodule(folder: string): Promise<boolean>;
  /** Gives the commit to record for a submodule that is checked out. */
  commitOf(folder: string): Promise<string>;
  /** Gives a folder with copies of these files, where the checkout cannot safely be read in place. */
  copyAside?(files: RawPath[]): Promise<string>;
  /** Comes first, with a git whose index can be read. */
  mend?(git: Git): Promise<void>;
}

export interface Staged {
  /** A git whose index has the tree. */
  staging: Git;
  head: string | null;
  tree: string;
  /** The index's own tree, if it has a version of a file that neither HEAD nor the checkout has. */
  indexTree: string | null;
  unmerged: RawPath[];
  /** The tracked files that are left out. */
  uncopied: RawPath[];
  /** What the tree has, and what it had before. */
  files: RawPath[];
  /** The files and folders that are not in the tree: those that are ignored, and those that git cannot hold. */
  outside: RawPath[];
  /** Repositories whose files are in the tree as any others are. */
  nested: RawPath[];
  /** Linked worktrees, whose files are not. */
  worktrees: RawPath[];
}

/**
 * Gives the tree of a checkout's files as they are now. It reads only those that have changed, and names each to git, since
 * `git add` would pass over some, take a nested repository for a submodule, and obey a submodule's config.
 */
export async function stage(checkout: Git, options: Staging): Promise<Staged> {
  const { git, entries, isIndexLost } = await readIndex(checkout, options.gitDir, options.scratch);
  await options.mend?.(git);
  const status = await readStatus(git, "all");
  const staging = await copyIndex(git, status, options.scratch);
  const indexTree = hasOwnVersion(status) ? await writeTree(staging) : null;

  const tree = new TreeBuilder(staging, options, status);
  const isSparse = isIndexLost && (await exists(path.join(options.gitDir, "info/sparse-checkout")));
  const absent = new Set(entries.filter(({ isSkipped }) => isSkipped || isSparse).map(({ file }) => file));
  const gitlinks = new Map(entries.filter(({ mode }) => mode === GITLINK).map(({ file, id }) => [file, id]));
  const tracked = new Set([
    ...status.changes.filter(({ mode, isEdited }) => isEdited || /[^0]/.test(mode)).map(({ file }) => file),
    ...status.unmerged,
    // git does not look at these, edited or not.
    ...entries.filter(({ isSkipped, isAssumed }) => isSkipped || isAssumed).map(({ file }) => file),
    ...gitlinks.keys(),
  ]);
  for (const file of tracked) await tree.takeTracked(file, gitlinks.get(file), absent.has(file));
  await tree.takeUntracked(status.untracked);

  const { added, outside, nested, worktrees } = tree;
  const files = [...entries.map(({ file }) => file), ...added];
  const isLeftOut = coveredBy(options.leftOut.map(raw));
  const indexed = entries.map(({ file }) => file).filter(isLeftOut);
  const exempt = new Set(indexed.length > 0 ? await options.findExempt?.(indexed) : []);
  const isCounted = (file: RawPath): boolean => !exempt.has(file);
  await removeEntries(staging, files.filter(isLeftOut).filter(isCounted));
  const { head, unmerged } = status;
  return {
    staging,
    head,
    tree: await writeTree(staging),
    indexTree,
    unmerged,
    uncopied: indexed.filter(isCounted),
    files,
    outside: [...new Set([...outside, ...options.leftOut.map(raw).filter(isCounted)])],
    nested,
    worktrees,
  };
}

/** As `stage`, for a repository whose files are saved as those of the checkout around it. */
export async function findIndexTree(
  checkout: Git,
  gitDir: string,
  scratch: string,
): Promise<Pick<Staged, "head" | "indexTree">> {
  const { git } = await readIndex(checkout, gitDir, scratch);
  const status = await readStatus(git, "normal");
  const indexTree = hasOwnVersion(status) ? await writeTree(await copyIndex(git, status, scratch)) : null;
  return { head: status.head, indexTree };
}

/** Gives a git with a new index, which has HEAD and what is staged. */
async function copyIndex(git: Git, { head, changes }: Status, scratch: string): Promise<Git> {
  const staging = rawly(pin(git, { GIT_INDEX_FILE: path.join(scratch, "index") }));
  await run(staging, [...DENSE, "read-tree", head ?? "--empty"]);
  await setEntries(
    staging,
    changes.filter(({ isStaged }) => isStaged).map(({ mode, id, file }) => [mode, id, file]),
  );
  return staging;
}

function hasOwnVersion({ changes }: Status): boolean {
  return changes.some(({ isStaged, isEdited, mode }) => isStaged && isEdited && /^1[02]0/.test(mode));
}
