import { existsSync, readdirSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { outsideOf } from "@warden/base/data-dir";
import {
  below,
  entriesOf,
  fileIn,
  isWithin,
  type RawPath,
  raw,
  readText,
  statsIn,
  textOf,
  unlessMissing,
} from "@warden/files";
import { findWorktreeFolders } from "../sandbox/gather-worktrees.ts";
import { anchorOf, resolveAsSeen, type View } from "../sandbox/outside.ts";
import { readGitfile } from "./dot-git.ts";
import type { OpenRepository } from "./open-repository.ts";
import type { Reading } from "./reading.ts";

/** What a repository's `worktrees` folder says of one. */
export interface Registration {
  name: string;
  seenAt: string;
}

/** A folder whose `.git` file says that it is a repository's worktree of this name. */
export interface Claim {
  name: string;
  /** From the top of the workspace. */
  folder: RawPath;
  /** The repository says so too. */
  isInPlace: boolean;
}

/** These folders of a `.git` can be large, and only git writes there. */
const OBJECT_STORES = new Set(["objects", "lfs", "modules"]);

export async function readRegistrations({ commonDir }: OpenRepository): Promise<Registration[]> {
  const registrations: Registration[] = [];
  for (const name of await entriesOf(path.join(commonDir, "worktrees"))) {
    const dotGit = await readText(path.join(commonDir, "worktrees", name, "gitdir"));
    if (dotGit !== null) registrations.push({ name, seenAt: path.dirname(dotGit) });
  }
  return registrations;
}

/**
 * The linked worktrees where no checkout lists them: in the run's temporary folders, and in the workspace's `.git`. While
 * someone is in the workspace those folders cannot safely be read, so they are saved when the last visit ends.
 */
export async function findUnlistedWorktrees({ root, isInUse }: Reading): Promise<RawPath[]> {
  if (isInUse) return [];
  const found: RawPath[] = [];
  const statsOf = statsIn(root);
  const inGitDir = (statsOf(".git")?.isDirectory() ? await entriesOf(path.join(root, ".git")) : [])
    .filter((name) => !OBJECT_STORES.has(name) && statsOf(raw(`.git/${name}`))?.isDirectory())
    .map((name) => path.join(root, ".git", name));
  for (const top of [outsideOf(root), ...inGitDir])
    for (const each of await findWorktreeFolders(top)) found.push(below(raw(path.relative(root, top)), each));
  return found;
}

/** Whether its repository is in the workspace. A test suite leaves the worktrees of other repositories among its temporary files. */
export function isWorktreeOfWorkspace(reading: Reading, folder: RawPath): boolean {
  const gitDir = readLink(reading, folder)?.gitDir;
  return gitDir !== undefined && isWithin(reading.root, gitDir);
}

/** Those that are in place come first, so that they get their names. */
export async function findClaims(
  reading: Reading,
  repository: OpenRepository,
  registrations: Registration[],
  known: RawPath[],
): Promise<Claim[]> {
  const { root, isInUse } = reading;
  const worktrees = path.join(repository.original ?? path.join(root, ".git"), "worktrees");
  const claims = new Map<RawPath, Claim>();
  for (const { name, seenAt } of registrations) {
    const folder = await findPlace(reading, path.join(worktrees, name), seenAt);
    if (folder === null) continue;
    const isOwn = nameIn(worktrees, reading, folder) === name || hasLostGitfile(root, folder);
    if (isOwn) claims.set(folder, { name, folder, isInPlace: true });
  }

  // No search has gone into the workspace's folders of dependencies, or into its other worktrees.
  const isAnyMoved = claims.size < registrations.length && !isInUse;
  const hidden = isAnyMoved ? await findWorktreeFolders(root) : [];
  for (const folder of [...known, ...hidden].sort()) {
    const name = claims.has(folder) ? null : nameIn(worktrees, reading, folder);
    if (name !== null) claims.set(folder, { name, folder, isInPlace: false });
  }
  return [...claims.values()];
}

/** What a sandbox says of a folder is never followed out of its own, and is not followed at all while it could change it. */
async function findPlace(reading: Reading, gitDir: string, seenAt: string): Promise<RawPath | null> {
  const { root, workspace, isInUse } = reading;
  const dir = resolveAsSeen(viewOf(reading), gitDir, seenAt);
  if (!workspace.isSandboxed) {
    const real = await unlessMissing(fs.realpath(dir));
    const isFolder = real !== null && (await fs.stat(real)).isDirectory();
    return isFolder ? raw(path.relative(root, real)) : null;
  }
  const folder = path.relative(root, dir);
  const anchor = anchorOf(root, folder);
  if (isInUse || anchor.folder.split("/").includes("..")) return null;
  return statsIn(anchor.root)(raw(anchor.folder))?.isDirectory() ? raw(folder) : null;
}

/** It counts only where no checkout lists its files, and where they would go with the workspace. */
function hasLostGitfile(root: string, folder: RawPath): boolean {
  if (anchorOf(root, textOf(folder)).root === root && !folder.startsWith(".git/")) return false;
  const names = readdirSync(fileIn(root, folder));
  return names.length > 0 && !names.includes(".git");
}

/** The name that a folder gives itself among `worktrees`. Null if it belongs to another repository. */
function nameIn(worktrees: string, reading: Reading, folder: RawPath): string | null {
  const link = readLink(reading, folder);
  if (link === null) return null;
  const name = path.basename(link.gitDir);
  if (path.dirname(link.gitDir) === worktrees) return name;
  // A relative path leads nowhere once its folder has been moved to another depth, but its end is still right.
  const end = /^(?:\.\.\/)+(.+)/s.exec(link.target)?.[1];
  const seen = path.join(
    reading.workspace.seenAt ?? reading.root,
    path.relative(reading.root, worktrees),
    name,
  );
  return end !== undefined && seen.endsWith(`/${end}`) && !existsSync(link.gitDir) ? name : null;
}

function readLink(reading: Reading, folder: RawPath): { target: string; gitDir: string } | null {
  const written = readGitfile(reading.root, folder);
  if (written === null) return null;
  const target = textOf(written);
  return { target, gitDir: resolveAsSeen(viewOf(reading), path.join(reading.root, textOf(folder)), target) };
}

function viewOf({ root, workspace }: Reading): View {
  return { root, seenAt: workspace.seenAt };
}
