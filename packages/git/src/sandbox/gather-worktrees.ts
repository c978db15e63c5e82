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
import { UntrustedFolder } from "./untrusted.ts";

/** The longest path of a folder whose entries, and their `.git`, the system can still name. */
const MAX_SEARCHED = (process.platform === "linux" ? 4096 : 1024) - 300;

/** The linked worktrees below a folder that no process is using, each before those inside it. */
export async function findWorktreeFolders(root: string): Promise<RawPath[]> {
  if (!(await exists(root))) return [];
  return withAccess(root, async () => {
    const found: RawPath[] = [];
    await walkFolders(root, "", (folder, entries) => {
      if (entries.some(({ name }) => name === ".git") && isLinkedWorktree(root, folder)) found.push(folder);
      return fileIn(root, folder).length < MAX_SEARCHED;
    });
    return found;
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
  if (!(await exists(workspace))) return;
  const outside = outsideOf(workspace);
  const statsOf = statsIn(home.path);
  const linked = await findWorktreeFolders(home.path);
  const recorded = (await withAccess(workspace, () => findRecorded(workspace, raw(home.seenAt)))).filter(
    (each) => statsOf(each)?.isDirectory(),
  );
  const found = [...new Set([...linked, ...recorded])].filter((folder) => folder !== "");
  const isInWorktree = coveredBy(found);
  for (const folder of found.filter((each) => !isInWorktree(path.dirname(each)))) {
    const target = await makeRoom(outside, below(raw(home.seenAt.slice(1)), folder));
    await withAccess(home.path, () => fs.rename(fileIn(home.path, folder), fileIn(outside, target)));
  }
}

/** The worktrees that the workspace's repository has on record below a folder. One may have lost its `.git` file. */
async function findRecorded(workspace: string, folder: RawPath): Promise<RawPath[]> {
  const found: RawPath[] = [];
  for (const { name } of (await UntrustedFolder.visit(workspace, ".git/worktrees", (open) =>
    open.entries(),
  )) ?? []) {
    const dotGit = await UntrustedFolder.visit(workspace, `.git/worktrees/${name}`, (open) =>
      open.readText("gitdir"),
    );
    const seenAt = path.resolve("/", path.dirname(dotGit ?? ""));
    if (isWithin(folder, seenAt)) found.push(path.relative(folder, seenAt));
  }
  return found;
}

/** Gives another path if an earlier home's worktree has the wanted one, or if a pod has put a link in the way. */
async function makeRoom(outside: string, wanted: RawPath): Promise<RawPath> {
  await fs.mkdir(outside, { recursive: true, mode: PRIVATE_FOLDER });
  if (!canHold(outside, wanted) || statsIn(outside)(wanted))
    return below(path.basename(await fs.mkdtemp(`${outside}/home-`)), path.basename(wanted));
  await fs.mkdir(fileIn(outside, path.dirname(wanted)), { recursive: true, mode: PRIVATE_FOLDER });
  return wanted;
}

/** Work that its maker has made unreadable or read-only is still work. */
function withAccess<Result>(folder: string, use: () => Promise<Result>): Promise<Result> {
  return use().catch(async (error: unknown) => {
    if (errnoOf(error) !== "EACCES") throw error;
    await grantAccess(folder);
    return use();
  });
}
