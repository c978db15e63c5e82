import fs from "node:fs/promises";
import path from "node:path";
import { errnoOf } from "@warden/protocol";
import type { GitOptions } from "../command/git.ts";
import { exists, unlessMissing } from "../files.ts";
import { findCommonDir } from "../repository/find.ts";
import { whilePartial } from "./partial.ts";
import { commonDirOf, registrationOf, unregister } from "./registration.ts";

interface Removal extends GitOptions {
  repo: string;
  workspace: string;
}

/** Deletes the workspace with whatever is in it, so `saveWork` comes first. The branch stays. */
export async function removeWorkspace({ repo, workspace, env }: Removal): Promise<void> {
  // `repo` may be a linked worktree that has been removed since.
  const registration = await registrationOf(workspace);
  const commonDir = registration === null ? await findCommonDir(repo, { env }) : commonDirOf(registration);
  if (await exists(path.dirname(workspace))) {
    await whilePartial(workspace, () => discard(commonDir, workspace));
  } else {
    await discard(commonDir, workspace);
  }
}

export async function discard(commonDir: string | null, workspace: string): Promise<void> {
  if (commonDir !== null) await unregister(commonDir, workspace);
  await removeFolder(workspace);
}

/** Also what was made read-only. No link is followed. */
export async function removeFolder(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    await fs.rm(folder, options);
  } catch (error) {
    if (errnoOf(error) !== "EACCES" && errnoOf(error) !== "EPERM") throw error;
    await makeWritable(folder);
    await fs.rm(folder, options);
  }
}

// The failed removal may still be deleting other entries.
async function makeWritable(dir: string): Promise<void> {
  await unlessMissing(fs.chmod(dir, 0o700));
  for (const entry of (await unlessMissing(fs.readdir(dir, { withFileTypes: true }))) ?? []) {
    if (entry.isDirectory()) await makeWritable(path.join(dir, entry.name));
  }
}
