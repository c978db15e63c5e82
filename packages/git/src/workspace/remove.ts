import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, exists, readText, removeFolder, removeLargeFolder, replaceFile } from "@warden/files";
import { attempt } from "../command/git.ts";
import { findCommonDir } from "../repository/find.ts";
import { withLock } from "../repository/locks.ts";
import { unregisterWorktree } from "./format-1.ts";
import { heldFolderOf } from "./held-objects.ts";
import { type GivenRepository, readManifest } from "./manifest.ts";
import { whilePartial } from "./partial.ts";
import { pinOf, stateOf, type Workspace } from "./workspace.ts";

type Removal = Pick<Workspace, "id" | "dir" | "repo" | "env">;

const worktreesFileOf = (workspace: Pick<Workspace, "dir">): string =>
  path.join(stateOf(workspace), "worktrees.json");

/** Deletes the workspace with whatever is in it, so `saveWork` comes first. The branch stays. */
export function removeWorkspace(workspace: Removal, unrecorded: GivenRepository[] = []): Promise<void> {
  const { dir, repo, env } = workspace;
  return withLock(dir, async () => {
    const repositories = [...((await readManifest(workspace))?.repositories ?? []), ...unrecorded];
    // `repo` may be a linked worktree that has been removed since.
    const sources =
      repositories.length > 0
        ? repositories.map(({ source }) => source)
        : [await findCommonDir(repo, { env })];
    await fs.mkdir(path.dirname(dir), { recursive: true });
    await whilePartial(dir, async () => {
      for (const source of new Set(sources)) {
        if (source === null) continue;
        await attempt({ dir: source, env }, ["update-ref", "-d", pinOf(workspace)]);
        await removeLargeFolder(heldFolderOf(source, workspace.id));
      }
      await discard(workspace);
    });
  });
}

/** The run's own worktrees outside the workspace are of no use without it. Those that are wholly saved go with it. */
export function removeWithWorkspace(workspace: Workspace, worktrees: string[]): void {
  if (worktrees.length > 0) replaceFile(worktreesFileOf(workspace), JSON.stringify(worktrees));
}

export async function discard(workspace: Removal): Promise<void> {
  const { dir } = workspace;
  const worktrees: string[] = JSON.parse((await readText(worktreesFileOf(workspace))) ?? "[]");
  for (const worktree of worktrees) await removeLargeFolder(worktree);
  if ((await readManifest(workspace)) === null) await unregisterWorktree(workspace);
  if (await exists(dir)) await removeLargeFolder(dir);
  const [parent, name] = [path.dirname(dir), path.basename(dir)];
  const companions = (await entriesOf(parent)).filter(
    (each) => each.startsWith(`${name}.`) && !each.endsWith(".partial"),
  );
  for (const each of companions) await removeFolder(path.join(parent, each));
}
