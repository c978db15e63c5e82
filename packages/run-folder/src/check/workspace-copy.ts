import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import fs from "node:fs/promises";
import { promisify } from "node:util";
import { exists, removeLargeFolder } from "@warden/files";
import { isVisited } from "../visits.ts";

/** macOS shares a copy's blocks only when it is asked to. */
const COPY_FLAGS = process.platform === "darwin" ? "-ac" : "-a";

/**
 * Moves the workspace aside and puts a copy at its path, for a check to do with as it likes. The work itself is only
 * ever renamed, so no crash can lose any of it. The path stays the same, since virtualenvs and builds record it. Gives the
 * copy's path, which is another only if a person is in the workspace, whose editor would otherwise write to the copy.
 */
export async function swapInCopy(workspace: string): Promise<string> {
  const copy = copyOf(workspace);
  await copyFolder(workspace, copy);
  if (isVisited(workspace)) {
    await removeLargeFolder(spareOf(workspace));
    await fs.rename(copy, spareOf(workspace));
    return spareOf(workspace);
  }
  await fs.rename(workspace, originalOf(workspace));
  await fs.rename(copy, workspace);
  return workspace;
}

/** Whether a check has the workspace's path, or may be about to take it. Ask once the workspace is marked as visited. */
export function isSwapped(workspace: string): boolean {
  // The two are asked in the order in which a swap makes them.
  return existsSync(copyOf(workspace)) || existsSync(originalOf(workspace));
}

/** Gives `use` a copy of the workspace that it may spoil. */
export async function withSpareCopy<Result>(
  workspace: string,
  use: (copy: string) => Promise<Result>,
): Promise<Result> {
  const copy = spareOf(workspace);
  try {
    await copyFolder(workspace, copy);
    return await use(copy);
  } finally {
    await removeLargeFolder(copy).catch(() => {});
  }
}

/** Undoes `swapInCopy`, however far that got, once the check has no process left. It can be repeated. */
export async function restoreWorkspace(workspace: string): Promise<void> {
  const [original, copy] = [originalOf(workspace), copyOf(workspace)];
  if (await exists(original)) {
    if (await fs.lstat(workspace).catch(() => null)) await fs.rename(workspace, copy);
    await fs.rename(original, workspace);
  }
  // A copy that will not go is no reason to hold the work up, and is tried again with the workspace.
  for (const each of [copy, spareOf(workspace)])
    if (await fs.lstat(each).catch(() => null)) await removeLargeFolder(each).catch(() => {});
}

/** Where the work is while a check has its path. */
export function originalOf(workspace: string): string {
  return `${workspace}.original`;
}

async function copyFolder(folder: string, copy: string): Promise<void> {
  await removeLargeFolder(copy);
  await promisify(execFile)("cp", [COPY_FLAGS, "--", folder, copy]);
}

function spareOf(workspace: string): string {
  return `${workspace}.spare`;
}

function copyOf(workspace: string): string {
  return `${workspace}.check`;
}
