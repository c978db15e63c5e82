import fs from "node:fs/promises";
import path from "node:path";
import { exists, type RawPath, raw, textOf } from "@warden/files";
import { pin } from "../command/git.ts";
import { isOfWorkspace } from "../sandbox/outside.ts";
import { unreadable } from "./checkout.ts";
import type { OpenRepository } from "./open-repository.ts";
import type { Reading } from "./reading.ts";
import { findClaims, readRegistrations } from "./worktree-claims.ts";

/** A worktree that the run added to one of its repositories, or a copy of one. */
export interface SideWorktree {
  name: string;
  repository: OpenRepository;
  /** From the top of the workspace. */
  folder: string;
  /** Set for one whose copies leave it open which of them is the original: the git directory with their index. */
  sharedGitDir: string | null;
}

/** One that the repository has on record, and whose folder is nowhere. */
export interface GoneWorktree {
  name: string;
  /** Where the run saw it. */
  seenAt: string;
}

/**
 * `known` are the folders found so far that are linked worktrees of something. Every folder that belongs to this repository
 * is given, so a copy that the run made of a worktree never takes the place of the worktree.
 */
export async function findSideWorktrees(
  reading: Reading,
  repository: OpenRepository,
  known: RawPath[],
): Promise<{ present: SideWorktree[]; gone: GoneWorktree[] }> {
  if (repository.gitDir === reading.registration) return { present: [], gone: [] };
  const registrations = await readRegistrations(repository);
  const claims = await findClaims(reading, repository, registrations, known);

  const present: SideWorktree[] = [];
  for (const claim of claims) {
    const folder = textOf(claim.folder);
    const dir = path.join(reading.root, folder);
    if (raw(folder) !== claim.folder) throw unreadable(dir);
    const own = path.join(repository.commonDir, "worktrees", claim.name);
    // The files of a worktree that git has pruned go on top of the repository's own HEAD.
    const hasHead = await exists(path.join(own, "HEAD"));
    const recorded = hasHead ? own : repository.gitDir;
    const git = pin({ ...repository.git, dir }, { GIT_DIR: recorded, GIT_WORK_TREE: dir });
    const isOriginal = claim.isInPlace || claims.every((each) => each === claim || each.name !== claim.name);
    const gitDir = isOriginal && hasHead ? own : await withoutIndex(reading, recorded);
    const isShared = !isOriginal && !claims.some((each) => each.name === claim.name && each.isInPlace);
    const name = isOriginal ? claim.name : path.basename(folder);
    const sharedGitDir = isShared && hasHead ? own : null;
    present.push({ name, folder, sharedGitDir, repository: { ...repository, git, gitDir } });
  }
  const gone = registrations
    .filter(({ name }) => !claims.some((claim) => claim.name === name))
    .map(({ name, seenAt }) => ({ name, seenAt }));
  return { present, gone };
}

/** A local run gets no warning for a worktree of its own folders. Those were searched, so it has deleted that one itself. */
export function describeGone({ root, workspace }: Reading, seenAt: string): string[] {
  if (workspace.isSandboxed)
    return [`its worktree ${seenAt} is gone, with any file there that it had not committed`];
  return isOfWorkspace(root, seenAt)
    ? []
    : [`its worktree ${seenAt} was moved or deleted, so only its commits are saved`];
}

/**
 * Another folder's index could pass a changed file as unchanged, so a copy is read with none. It still needs the sparse
 * patterns, or the files that were never checked out would count as deleted.
 */
async function withoutIndex(reading: Reading, gitDir: string): Promise<string> {
  const [bare, patterns] = [await reading.scratch(), "info/sparse-checkout"];
  if (await exists(path.join(gitDir, patterns)))
    await fs.cp(path.join(gitDir, patterns), path.join(bare, patterns));
  return bare;
}
