import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import { promisify } from "node:util";
import { exists, removeLargeFolder } from "@warden/files";

/** macOS shares a copy's blocks only when it is asked to. */
const COPY_FLAGS = process.platform === "darwin" ? "-ac" : "-a";

/**
 * Moves the workspace aside and puts a copy at its path, for a check to do with as it likes. The work itself is only
 * ever renamed, so no crash can lose any of it. The path stays the same, since virtualenvs and builds record it.
 */
export async function swapInCopy(workspace: string): Promise<void> {
  const copy = copyOf(workspace);
  await removeLargeFolder(copy);
  await promisify(execFile)("cp", [COPY_FLAGS, "--", workspace, copy]);
  await fs.rename(workspace, originalOf(workspace));
  await fs.rename(copy, workspace);
}

/** Undoes `swapInCopy`, however far that got, once the check has no process left. It can be repeated. */
export async function restoreWorkspace(workspace: string): Promise<void> {
  const [original, copy] = [originalOf(workspace), copyOf(workspace)];
  if (await exists(original)) {
    if (await fs.lstat(workspace).catch(() => null)) await fs.rename(workspace, copy);
    await fs.rename(original, workspace);
  }
  // A copy that will not go is no reason to hold the work up, and is tried again with the workspace.
  if (await fs.lstat(copy).catch(() => null)) await removeLargeFolder(copy).catch(() => {});
}

/** Where the work is while a check has its path. */
export function originalOf(workspace: string): string {
  return `${workspace}.original`;
}

function copyOf(workspace: string): string {
  return `${workspace}.check`;
}
