import fs from "node:fs/promises";
import path from "node:path";
import { isWardenError, WardenError } from "@warden/base";
import { below, exists, isDirectory, raw, removeFolder } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { fetchCommit } from "../remote/branches.ts";
import { hasMirror, refreshMirror } from "../remote/mirror.ts";
import { findCommit } from "../repository/commits.ts";
import { appendConfig } from "../repository/config.ts";
import { openSource, type Source } from "../repository/source.ts";
import {
  declaredSubmodules,
  findSubmoduleHome,
  gitlinkAt,
  type SubmoduleHome,
} from "../repository/submodules.ts";
import type { GivenRepository } from "./manifest.ts";
import { createRepository } from "./repository.ts";
import { pinOf, type Workspace } from "./workspace.ts";

/** A repository in a new workspace. */
export interface Parent {
  source: Source;
  folder: string;
  start: string;
  /** Its commit at the branch's base, if it had one. */
  base: string | null;
}

export interface Filling {
  signal: AbortSignal | undefined;
  onStep(step: string): void;
  repositories: GivenRepository[];
  warnings: string[];
}

/** Makes each submodule as the workspace itself was made. One that cannot be had stays empty, with a warning. */
export async function checkOutSubmodules(
  workspace: Workspace,
  parent: Parent,
  filling: Filling,
): Promise<void> {
  const { env, umask, isSandboxed } = workspace;
  const git = { dir: path.join(workspace.dir, parent.folder), env, umask };
  if (!(await exists(path.join(git.dir, ".gitmodules"))) && !(await isSparse(git))) return;

  for (const { name, folder } of await declaredSubmodules(parent.source.git, parent.start)) {
    const start = await gitlinkAt(parent.source.git, parent.start, folder);
    const inside = { ...git, dir: path.join(git.dir, folder) };
    // A sparse checkout has no folder for one that it leaves out.
    if (start === null || !(await isDirectory(inside.dir))) continue;
    const fromTop = below(parent.folder, folder);
    filling.onStep(`checking out the submodule ${fromTop}`);
    try {
      const trusted = isSandboxed ? parent.base : parent.start;
      const home = await findSubmoduleHome(parent.source, folder, trusted, workspace.mirrorOf);
      const source = await sourceWith(start, home, filling.signal);
      await run(source.git, ["update-ref", pinOf(workspace), start]);
      filling.repositories.push({ folder: fromTop, source: source.commonDir, start, refs: {}, remotes: [] });
      const given = await createRepository({
        workspaceId: workspace.id,
        git: inside,
        source,
        isSandboxed,
        start,
        branch: null,
        refs: {},
      });
      Object.assign(filling.repositories.at(-1) ?? {}, given);
      await appendConfig(path.join(git.dir, ".git"), [[raw(`submodule.${name}.active`), "true"]]);
      const base = parent.base && (await gitlinkAt(parent.source.git, parent.base, folder));
      await checkOutSubmodules(workspace, { source, folder: fromTop, start, base }, filling);
    } catch (error) {
      if (!isWardenError(error, "git_failed")) throw error;
      // Half a checkout would pass for the run's own changes.
      await removeFolder(inside.dir);
      await fs.mkdir(inside.dir, { recursive: true });
      filling.warnings.push(`the submodule ${fromTop} is left empty: ${error.message}`);
    }
  }
}

function isSparse({ dir }: Git): Promise<boolean> {
  return exists(path.join(dir, ".git/info/sparse-checkout"));
}

async function sourceWith(
  commit: string,
  home: SubmoduleHome | null,
  signal: AbortSignal | undefined,
): Promise<Source> {
  if (home === null)
    throw new WardenError(
      "git_failed",
      "it has no URL that warden may fetch",
      "check it out in your repository",
    );
  const { remote, isMirror } = home;
  const git = { ...home.git, signal };
  const hasIt = async (): Promise<boolean> =>
    (!isMirror || (await hasMirror(git))) && (await findCommit(git, commit)) !== null;
  if (remote && isMirror && !(await hasIt())) await refreshMirror(git, remote);
  if (remote && !(await hasIt())) await fetchCommit(git, remote, commit);
  return openSource(home.git, async () => remote);
}
