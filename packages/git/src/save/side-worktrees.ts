import fs from "node:fs/promises";
import path from "node:path";
import { outsideOf } from "@warden/base/data-dir";
import { entriesOf, type RawPath, raw, readText, textOf, unlessMissing } from "@warden/files";
import { pin } from "../command/git.ts";
import { findWorktreeFolders } from "../sandbox/outside.ts";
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

/** What a repository's `worktrees` folder says of one. */
interface Registration extends Pick<SideWorktree, "name" | "seenAt"> {
  gitDir: string;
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
    const registration = { name, gitDir, seenAt };
    const folder =
      chooseFolder(reading.root, inside, registration) ?? (await findElsewhere(reading, registration));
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

/** A sandbox sees its folders at other paths, and the run may have moved the worktree, so its `.git` file decides. */
function chooseFolder(root: string, folders: RawPath[], { name, seenAt }: Registration): string | null {
  const candidates = folders.filter((folder) =>
    readGitfile(root, folder)?.endsWith(raw(`/worktrees/${name}`)),
  );
  const match =
    candidates.length === 1 ? candidates[0] : candidates.find((folder) => raw(seenAt).endsWith(`/${folder}`));
  return match === undefined ? null : textOf(match);
}

async function findElsewhere(reading: Reading, registration: Registration): Promise<string | null> {
  const dir = await (reading.workspace.isSandboxed
    ? findOfSandbox(reading, registration)
    : findOnHost(registration));
  return dir === null ? null : path.relative(reading.root, dir);
}

async function findOnHost({ gitDir, seenAt }: Registration): Promise<string | null> {
  const dir = await unlessMissing(fs.realpath(path.resolve(gitDir, seenAt)));
  const target = dir && readGitfile(dir, "");
  return dir && target && path.resolve(dir, textOf(target)) === gitDir ? dir : null;
}

/**
 * What a sandbox says of a folder outside its workspace is not about this machine. While someone is in the sandbox, such
 * folders cannot safely be read, so they are saved when the last visit ends.
 */
async function findOfSandbox({ root, isInUse }: Reading, registration: Registration): Promise<string | null> {
  if (isInUse) return null;
  // No search has gone into the workspace's folders of dependencies, or into its other worktrees.
  for (const top of [outsideOf(root), root]) {
    const folder = chooseFolder(top, await findWorktreeFolders(top), registration);
    if (folder) return path.join(top, folder);
  }
  return null;
}
