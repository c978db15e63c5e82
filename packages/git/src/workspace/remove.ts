import path from "node:path";
import { exists, removeFolder } from "@warden/files";
import type { GitOptions } from "../command/git.ts";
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
