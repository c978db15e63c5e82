import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, type RawPath, raw, readText, textOf, unlessMissing } from "@warden/files";
import { pin } from "../command/git.ts";
import { readGitfile } from "./dot-git.ts";
import type { OpenRepository } from "./open-repository.ts";
import type { Reading } from "./reading.ts";

/** A worktree that the run added to one of its repositories. */
export interface SideWorktree {
  name: string;
  /** Where the run saw it. */
  seenAt: string;
  /** Null if its folder is gone. */
  place: { repository: OpenRepository; folder: string } | null;
}

/** `inside` are the workspace's folders that are linked worktrees of something. */
export async function findSideWorktrees(
  reading: Reading,
  repository: OpenRepository,
  inside: RawPath[],
): Promise<SideWorktree[]> {
  if (repository.gitDir === reading.registration) return [];
  const worktrees: SideWorktree[] = [];
  for (const name of await entriesOf(path.join(repository.commonDir, "worktrees"))) {
    const gitDir = path.join(repository.commonDir, "worktrees", name);
    const dotGit = await readText(path.join(gitDir, "gitdir"));
    if (dotGit === null) continue;
    const seenAt = path.dirname(dotGit);
    // A sandbox sees the workspace at another path, and the run may have moved the folder.
    const candidates = inside.filter((folder) =>
      readGitfile(reading.root, folder)?.endsWith(raw(`/worktrees/${name}`)),
    );
    const match =
      candidates.length === 1
        ? candidates[0]
        : candidates.find((folder) => raw(seenAt).endsWith(`/${folder}`));
    const folder = match === undefined ? await findOutside(reading, gitDir, seenAt) : textOf(match);
    if (folder === null) {
      worktrees.push({ name, seenAt, place: null });
      continue;
    }
    const dir = path.join(reading.root, folder);
    const git = pin({ ...repository.git, dir }, { GIT_DIR: gitDir, GIT_WORK_TREE: dir });
    worktrees.push({ name, seenAt, place: { repository: { ...repository, git, gitDir }, folder } });
  }
  return worktrees;
}

/** What a sandbox says of a folder outside its workspace is not about this machine. */
async function findOutside(
  { workspace, root }: Reading,
  gitDir: string,
  seenAt: string,
): Promise<string | null> {
  const dir = workspace.isSandboxed ? null : await unlessMissing(fs.realpath(path.resolve(gitDir, seenAt)));
  const target = dir && readGitfile(dir, "");
  const isOurs = dir && target && path.resolve(dir, textOf(target)) === gitDir;
  return isOurs ? path.relative(root, dir) : null;
}
