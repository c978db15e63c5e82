import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { settle } from "@warden/async";
import { countOf, formatSize } from "@warden/base";
import {
  below,
  bytesOf,
  coveredBy,
  fileIn,
  isDependencyFolder,
  PRIVATE_FILE,
  PRIVATE_FOLDER,
  parentsOf,
  type RawPath,
  removeFolder,
  replaceDurably,
  sha256Of,
  statsIn,
  syncPath,
  textOf,
  walkFolders,
} from "@warden/files";
import { type DroppedFile, LIMITS } from "@warden/protocol";
import type { RunFolder } from "../paths.ts";
import { chooseFitting, type Sized } from "./fitting.ts";
import { findLeftInPod } from "./left-in-pod.ts";
import type { KeptFile, KeptIndex } from "./read.ts";
import { isAsSetUp, readSetupFiles } from "./setup-files.ts";

/** What no commit has of a workspace whose run has no process left. */
export interface Candidates {
  /** Files and folders, from the top of the workspace. */
  paths: RawPath[];
  /** Folders below those, in which commits have every file that `paths` does not name. */
  committed: RawPath[];
  /** Whether it is a copy from the checkout that the run has left as it was. */
  isCopy(file: RawPath, stats: fs.Stats): boolean;
}

interface Found {
  file: RawPath;
  /** The one of the candidates that it is, or lies in. */
  top: RawPath;
  stats: fs.Stats;
}

const COPIES_AT_ONCE = 32;
const MAX_NAMED = 1000;
/** The way out of a workspace, and for a sandbox on into the folder that `outsideOf` names. */
const LEADING_OUT = /^(\.\.\/)+([^/]+\.outside\/)?/;
const PAST_THE_LIMIT = `past the limit of ${formatSize(LIMITS.keptBytes)} and ${LIMITS.keptFiles} files for one run`;

/**
 * Copies those that the work itself wrote into the run's folder, and puts them on the disk. A repeat replaces them.
 * `pastLimit` counts those for which there was no room.
 */
export async function keepFiles(
  run: RunFolder,
  workspace: string,
  candidates: Candidates,
): Promise<KeptIndex & { pastLimit: number }> {
  const inPod = findLeftInPod(run, workspace, candidates.isCopy);
  // What this machine has of those is an earlier version.
  const isStale = coveredBy(inPod.map(({ file }) => file));
  const found = (await findWritten(run, workspace, candidates)).filter(({ file }) => !isStale(file));
  const dropped = found.filter(({ stats }) => !stats.isFile()).map((each) => describeOther(workspace, each));
  const { fitting, rest: unfit } = chooseFitting(
    found.filter(({ stats }) => stats.isFile()).map((each) => ({ ...each, size: each.stats.size })),
  );
  const rest: Sized[] = unfit;
  for (const { file, top, size } of inPod) {
    if (size === null) dropped.push(describeDependencies(file));
    else rest.push({ file, top, size });
  }
  for (const each of describePastLimit(rest)) dropped.push(each);

  await removeFolder(run.keptFiles);
  const files: KeptFile[] = [];
  for (let at = 0; at < fitting.length; at += COPIES_AT_ONCE)
    files.push(
      ...(await settle(fitting.slice(at, at + COPIES_AT_ONCE).map((each) => copy(run, workspace, each)))),
    );
  for (const folder of new Set(files.flatMap((file) => ["", ...parentsOf(file.path)])))
    await syncPath(path.join(run.keptFiles, folder));

  const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);
  const index = { files: files.sort(byPath), dropped: dropped.sort(byPath) };
  if (files.length + dropped.length > 0 || fs.existsSync(run.keptIndex))
    await replaceDurably(run.keptIndex, JSON.stringify(index));
  return { ...index, pastLimit: rest.length };
}

/** Files, links and dependency folders. Pipes and sockets hold nothing. */
async function findWritten(
  run: RunFolder,
  root: string,
  { paths, committed, isCopy }: Candidates,
): Promise<Found[]> {
  const found = new Map<RawPath, Found>();
  const note = (file: RawPath, top: RawPath, stats = fs.lstatSync(fileIn(root, file))): void => {
    const hasContent = stats.isFile() || stats.isSymbolicLink() || stats.isDirectory();
    if (hasContent && !isCopy(file, stats)) found.set(file, { file, top, stats });
  };
  const statsOf = statsIn(root);
  const skipped = new Set(committed);
  for (const top of paths) {
    const stats = statsOf(top);
    if (stats && !stats.isDirectory()) note(top, top, stats);
    if (!stats?.isDirectory()) continue;
    await walkFolders(root, top, async (folder, entries) => {
      if (skipped.has(folder) || entries.length === 0) return false;
      const isDependency = isDependencyFolder(folder, entries);
      if (isDependency && !(await isWholeCopy(root, folder, isCopy)))
        found.set(folder, { file: folder, top, stats: fs.lstatSync(fileIn(root, folder)) });
      for (const entry of isDependency ? [] : entries)
        if (!entry.isDirectory() && entry.name !== ".git") note(below(folder, entry.name), top);
      return !isDependency;
    });
  }
  for (const [file, fingerprint] of readSetupFiles(run)) {
    const stats = found.get(file)?.stats;
    if (stats && (await isAsSetUp(root, file, stats, fingerprint))) found.delete(file);
  }
  return [...found.values()];
}

/** An edit deep in a folder does not show in the folder's own times. */
async function isWholeCopy(root: string, top: RawPath, isCopy: Candidates["isCopy"]): Promise<boolean> {
  const isAsCopied = (file: RawPath): boolean => isCopy(file, fs.lstatSync(fileIn(root, file)));
  let isWhole = true;
  await walkFolders(root, top, (folder, entries) => {
    isWhole &&=
      isAsCopied(folder) &&
      entries.every((entry) => !entry.isFile() || isAsCopied(below(folder, entry.name)));
    return isWhole;
  });
  return isWhole;
}

async function copy(run: RunFolder, workspace: string, { file, stats }: Found): Promise<KeptFile> {
  const name = nameOf(file);
  const target = path.join(run.keptFiles, name);
  await fs.promises.mkdir(path.dirname(target), { recursive: true, mode: PRIVATE_FOLDER });
  await fs.promises.copyFile(fileIn(workspace, file), target, fs.constants.COPYFILE_FICLONE);
  await fs.promises.chmod(target, PRIVATE_FILE);
  await syncPath(target);
  return {
    path: name,
    size: stats.size,
    sha256: await sha256Of(target),
    executable: (stats.mode & 0o100) !== 0,
  };
}

function describeOther(root: string, { file, stats }: Found): DroppedFile {
  if (stats.isDirectory()) return describeDependencies(file);
  return { path: nameOf(file), why: `a link to ${fs.readlinkSync(fileIn(root, file))}` };
}

function describeDependencies(folder: RawPath): DroppedFile {
  return { path: `${nameOf(folder)}/`, why: "a folder of dependencies or caches" };
}

function describePastLimit(files: Sized[]): DroppedFile[] {
  const others = new Map<RawPath, number>();
  for (const { top } of files.slice(MAX_NAMED)) others.set(top, (others.get(top) ?? 0) + 1);
  return [
    ...files.slice(0, MAX_NAMED).map(({ file, size }) => ({
      path: nameOf(file),
      why: `${formatSize(size)}, ${PAST_THE_LIMIT}`,
    })),
    ...[...others].map(([top, count]) => ({
      path: nameOf(top),
      why: `${countOf(count, "more file")}, ${PAST_THE_LIMIT}`,
    })),
  ];
}

/**
 * A name that is not UTF-8 is kept with its bytes spelt out, since the index and the archive hold text. A file of a worktree
 * outside the workspace goes below `.git`, where it can be no other's and is not given to a follow-up.
 */
function nameOf(file: RawPath): string {
  const inside = file.replace(LEADING_OUT, ".git/outside/");
  return isUtf8(bytesOf(inside))
    ? textOf(inside)
    : inside.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}
