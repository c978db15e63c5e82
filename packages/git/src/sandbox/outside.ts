import fs from "node:fs/promises";
import path from "node:path";
import { errnoOf } from "@warden/base";
import { outsideOf } from "@warden/base/data-dir";
import {
  below,
  canHold,
  coveredBy,
  exists,
  fileIn,
  grantAccess,
  isWithin,
  PRIVATE_FOLDER,
  type RawPath,
  raw,
  statsIn,
  walkFolders,
} from "@warden/files";
import { isLinkedWorktree } from "../save/dot-git.ts";

/** Gives the folder that a sandbox could not have replaced, and the way from there to `folder`, which it could have. */
export function anchorOf(workspace: string, folder: string): { root: string; folder: string } {
  const [outside, file] = [outsideOf(workspace), path.join(workspace, folder)];
  return isWithin(outside, file)
    ? { root: outside, folder: path.relative(outside, file) }
    : { root: workspace, folder };
}

/** Names a file of the workspace from its top, and one outside it as the sandbox saw it. */
export function nameAsSeen(workspace: string, file: string): string {
  const { root, folder } = anchorOf(workspace, file);
  return root === workspace ? file : `/${folder}`;
}

/** The linked worktrees below a folder that no sandbox is using, each before those inside it. */
export async function findWorktreeFolders(root: string): Promise<RawPath[]> {
  async function find(): Promise<RawPath[]> {
    const found: RawPath[] = [];
    await walkFolders(root, "", (folder, entries) => {
      if (entries.some(({ name }) => name === ".git") && isLinkedWorktree(root, folder)) found.push(folder);
      return true;
    });
    return found;
  }
  if (!(await exists(root))) return [];
  return find().catch(async (error: unknown) => {
    if (errnoOf(error) !== "EACCES") throw error;
    await grantAccess(root);
    return find();
  });
}

/**
 * Moves the worktrees out of a sandbox's home, which is about to be deleted, to where saving finds them. No process of the
 * sandbox may be left. It can be repeated.
 */
export async function gatherWorktrees(
  workspace: string,
  home: { path: string; seenAt: string },
): Promise<void> {
  if (!(await exists(workspace)) || !statsIn(workspace)(".git/worktrees")) return;
  const outside = outsideOf(workspace);
  const found = (await findWorktreeFolders(home.path)).filter((folder) => folder !== "");
  const isInWorktree = coveredBy(found);
  for (const folder of found.filter((each) => !isInWorktree(path.dirname(each)))) {
    const target = below(raw(home.seenAt.slice(1)), folder);
    // A pod's worktrees have been copied there already, and a pod could have put a link in the way.
    if (!canHold(outside, target) || statsIn(outside)(target)) continue;
    await fs.mkdir(fileIn(outside, path.dirname(target)), { recursive: true, mode: PRIVATE_FOLDER });
    await fs.rename(fileIn(home.path, folder), fileIn(outside, target));
  }
}
