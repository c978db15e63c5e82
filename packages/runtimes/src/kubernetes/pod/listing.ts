import fs from "node:fs";
import path from "node:path";
import { below, coveredBy, fileIn, isWithin, parentsOf, type RawPath, raw, statsIn } from "@warden/files";
import type { FolderTree } from "../tree/folder-tree.ts";
import type { Entry } from "../tree/tree.ts";
import { findUnkept, type Skipped } from "./ignored.ts";
import { POD } from "./layout.ts";

/** A workspace's path, and the folder that has its files, which is another during a check. */
export interface Workspace {
  path: string;
  place: string;
}

/** Lists what travels of a workspace. `tree` is at its place. */
export async function listWorkspace(tree: FolderTree, workspace: Workspace): Promise<Entry[]> {
  const inside = findWorktrees(workspace)
    .filter((each) => isWithin(workspace.path, each))
    .map((each) => raw(path.relative(workspace.path, each)));
  const checkouts = ["", ...inside.filter((each) => isWorktree(workspace.place, each))];
  return listExcept(tree, await findUnkept(workspace.place, checkouts));
}

/** Lists the worktrees that are outside a workspace, and the folders that lead to them. `tree` is at the top of the filesystem. */
export async function listOutside(tree: FolderTree, workspace: Workspace): Promise<Entry[]> {
  const registered = findWorktrees(workspace)
    .filter((each) => !isWithin(workspace.path, each) && !isWithin(each, workspace.path))
    .map((each) => raw(each.slice(1)))
    .filter((each) => statsIn("/")(each)?.isDirectory());
  const found = [POD.temporary, POD.home].flatMap((top) => searchForWorktrees(top.slice(1), workspace));
  const worktrees = [...new Set([...registered, ...found])];
  const isInWorktree = coveredBy(worktrees);
  const leading = new Set(["", ...worktrees.flatMap(parentsOf).filter((each) => !isInWorktree(each))]);
  const others = new Set(
    [...leading]
      .flatMap((folder) => fs.readdirSync(fileIn("/", folder), "latin1").map((name) => below(folder, name)))
      .filter((each) => !leading.has(each) && !isInWorktree(each)),
  );
  const skipped = await findUnkept("/", worktrees);
  for (const other of others) skipped.set(other, undefined);
  // The daemon keeps its copy of what is listed as skipped, and must not keep that of a worktree that is gone.
  return (await listExcept(tree, skipped)).filter(({ path }) => leading.has(path) || isInWorktree(path));
}

async function listExcept(tree: FolderTree, skipped: Skipped): Promise<Entry[]> {
  const entries = await tree.list([...skipped.keys()]);
  return entries.map((entry) =>
    entry.kind === "skipped" ? { ...entry, ignored: skipped.get(entry.path) } : entry,
  );
}

/** Where the workspace's repository says that its worktrees are. */
function findWorktrees(workspace: Workspace): string[] {
  const statsOf = statsIn(workspace.place);
  if (!statsOf(".git/worktrees")?.isDirectory()) return [];
  return fs.readdirSync(path.join(workspace.place, ".git/worktrees")).flatMap((name) => {
    const gitDir = `.git/worktrees/${name}`;
    if (!statsOf(raw(`${gitDir}/gitdir`))?.isFile()) return [];
    const dotGit = fs.readFileSync(path.join(workspace.place, gitDir, "gitdir"), "utf8").trimEnd();
    return path.dirname(path.resolve(workspace.path, gitDir, dotGit));
  });
}

/** The repository does not know of a worktree that was moved or copied, or that belongs to a submodule. */
function searchForWorktrees(folder: RawPath, workspace: Workspace): RawPath[] {
  try {
    const entries = fs.readdirSync(fileIn("/", folder), { withFileTypes: true, encoding: "latin1" });
    const gitfile = isWorktree("/", folder) ? fs.readFileSync(fileIn("/", `${folder}/.git`), "latin1") : "";
    const isOwn =
      gitfile.includes(`/${path.basename(workspace.path)}/`) && /\/worktrees\/[^/]+$/.test(gitfile);
    const inner = entries.filter((entry) => entry.isDirectory() && entry.name !== ".git");
    return [
      ...(isOwn ? [folder] : []),
      ...inner.flatMap(({ name }) => searchForWorktrees(below(folder, name), workspace)),
    ];
  } catch {
    // It is being changed, cannot be read, or lies deeper than a path can name.
    return [];
  }
}

function isWorktree(root: string, folder: RawPath): boolean {
  return statsIn(root)(below(folder, ".git"))?.isFile() ?? false;
}
