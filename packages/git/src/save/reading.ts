import fs from "node:fs/promises";
import path from "node:path";
import { removeFolder } from "@warden/files";
import { openSource, type Source } from "../repository/source.ts";
import { findRegistration } from "../workspace/format-1.ts";
import { isCanaryLost, type Manifest, readManifest } from "../workspace/manifest.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** One look at a workspace, to save it or to show it. */
export interface Reading {
  workspace: Workspace;
  /** The workspace's real path. */
  root: string;
  source: Source;
  manifest: Manifest | null;
  /** Set if the workspace is a worktree of format 1. */
  registration: string | null;
  /** Paths that stay out of every commit. */
  copied: string[];
  /** Set if its run may be writing to it. New objects then go to this folder, so that looking changes nothing. */
  ownObjects: string | null;
  /** Something may be writing to it. */
  isInUse: boolean;
  /** The machine has gone down since the run began to write, and this look is to mend what that did. */
  mayHaveLostWrites: boolean;
  /** Gives a new folder, which goes when the look is over. */
  scratch(): Promise<string>;
}

interface Purpose {
  copied?: string[];
  /** The run goes on, so its repository must gain nothing. */
  isLive?: boolean;
  /** A person is in it, though the run has ended. */
  isVisited?: boolean;
  /** The run has no process, so what a power cut has emptied can be written again. */
  mends?: boolean;
}

/** The caller holds the workspace's lock. */
export async function withReading<Result>(
  workspace: Workspace,
  { copied = [], isLive = false, isVisited = false, mends = false }: Purpose,
  use: (reading: Reading) => Promise<Result>,
): Promise<Result> {
  const { dir, repo, env, umask, boot } = workspace;
  const source = await openSource({ dir: repo, env, umask }, workspace.findRemote);
  const manifest = await readManifest(workspace);
  // Beside the workspace, where a copy can share its blocks. A killed daemon may have left one.
  const temporary = `${dir}.scratch`;
  await removeFolder(temporary);
  await fs.mkdir(temporary);
  const scratch = (): Promise<string> => fs.mkdtemp(`${temporary}/`);
  try {
    const ownObjects = isLive ? await scratch() : null;
    if (ownObjects) await fs.mkdir(path.join(ownObjects, "info"));
    return await use({
      workspace,
      root: await fs.realpath(dir),
      source,
      manifest,
      registration: manifest ? null : await findRegistration(source.commonDir, workspace),
      copied,
      ownObjects,
      isInUse: isLive || isVisited,
      mayHaveLostWrites:
        mends && manifest !== null && (manifest.boot !== boot || (await isCanaryLost(workspace))),
      scratch,
    });
  } finally {
    await removeFolder(temporary);
  }
}
