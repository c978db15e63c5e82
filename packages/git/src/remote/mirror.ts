import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, exists, unlessMissing } from "@warden/files";
import { attempt, type Git, pin, run } from "../command/git.ts";
import { withLock } from "../repository/locks.ts";
import { type Remote, reach } from "./remote.ts";

// A mirror is a bare repository with the remote's branches under origin/, and the runs' branches as its own.

const SHA_256_LENGTH = 64;
const DRAFT = ".draft";

/** Makes the mirror at `git.dir` if there is none, and brings it up to date. */
export async function refreshMirror(git: Git, remote: Remote): Promise<void> {
  const outside = { ...git, dir: "/" };
  // First, so that a wrong URL leaves nothing behind.
  const head = await reach(outside, remote, ["ls-remote", "--", remote.url, "HEAD"]);
  await withLock(lockOf(git), async () => {
    if (!(await hasMirror(git))) await create(git, remote, head.indexOf("\t") === SHA_256_LENGTH);
    await touchMirror(git);
    const fetch = ["fetch", "--quiet", "--prune", "--force", "--tags", "--no-recurse-submodules", "origin"];
    // No one else ever tidies a mirror.
    await reach(git, remote, ["-c", "gc.auto=6700", "-c", "maintenance.auto=true", ...fetch]);
  });
}

export function hasMirror({ dir }: Git): Promise<boolean> {
  return exists(dir);
}

/** Removes a mirror that was last used before `unusedSince`, unless it holds what its remote lacks. */
export function removeIdleMirror(git: Git, unusedSince: number): Promise<boolean> {
  return withLock(lockOf(git), async () => {
    const stats = await unlessMissing(fs.stat(git.dir));
    if (stats === null || stats.mtimeMs >= unusedSince) return false;
    const isDraft = git.dir.endsWith(DRAFT);
    if (!isDraft && (await holdsWork(git))) {
      await touchMirror(git);
      return false;
    }
    // Renamed first, so that a removal that is cut short leaves nothing that passes for a mirror.
    const draft = isDraft ? git.dir : await clearDraft(git);
    await fs.rename(git.dir, draft);
    await fs.rm(draft, { recursive: true, force: true });
    return true;
  });
}

async function holdsWork(git: Git): Promise<boolean> {
  if ((await entriesOf(path.join(git.dir, "worktrees"))).length > 0) return true;
  for (const question of [
    ["for-each-ref", "--count=1", "refs/warden/"],
    ["rev-list", "-1", "--branches", "--not", "--remotes", "--"],
  ]) {
    const { code, stdout } = await attempt(pin(git, { GIT_DIR: git.dir }), question);
    if (code !== 0 || stdout !== "") return true;
  }
  return false;
}

async function clearDraft({ dir }: Git): Promise<string> {
  await fs.rm(`${dir}${DRAFT}`, { recursive: true, force: true });
  return `${dir}${DRAFT}`;
}

function touchMirror({ dir }: Git): Promise<void> {
  return fs.utimes(dir, new Date(), new Date());
}

async function create(git: Git, remote: Remote, isSha256: boolean): Promise<void> {
  const draft = await clearDraft(git);
  await fs.mkdir(draft, { recursive: true, mode: 0o700 });
  const inDraft = { ...git, dir: draft };
  const format = `--object-format=${isSha256 ? "sha256" : "sha1"}`;
  // Shared with no one, whatever the umask of a run that commits to it.
  await run(inDraft, ["init", "--quiet", "--bare", "--template=", "--shared=0600", format]);
  await run(inDraft, ["remote", "add", "--", "origin", remote.url]);
  await run(inDraft, ["config", "gc.autoDetach", "false"]);
  await fs.rename(draft, git.dir);
}

function lockOf({ dir }: Git): string {
  return `mirror ${dir}`;
}
