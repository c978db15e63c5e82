import fs from "node:fs/promises";
import path from "node:path";
import { settle } from "@warden/async";
import { isRepoUrl, WardenError } from "@warden/base";
import { below, coveredBy, entriesOf, exists, syncPath, textOf, walkFolders } from "@warden/files";
import { type Git, lines } from "../command/git.ts";
import { findIgnored } from "../repository/ignored.ts";
import { openSource, type Source } from "../repository/source.ts";
import { deleteBranch, findBranch, unlockRefs } from "./branch.ts";
import { copyFiles, copyPaths, excludePaths } from "./copied-files.ts";
import { findLocalFiles, type LocalFiles } from "./local-files.ts";
import { writeCanary, writeManifest } from "./manifest.ts";
import { isPartial, whilePartial } from "./partial.ts";
import { discard, removeWorkspace } from "./remove.ts";
import { createRepository } from "./repository.ts";
import { resumeRebase, type UnfinishedRebase } from "./resume-rebase.ts";
import { checkOutSubmodules, type Filling } from "./submodules.ts";
import { pinOf, stateOf, type Workspace } from "./workspace.ts";

/** What a new workspace is to have besides its branch. */
export interface Contents {
  /** Where a new branch starts, if that is beyond its base. */
  start?: string;
  /** The branch that the work is for, and its commit on the remote if that was just fetched. */
  target?: { branch: string; commit: string; fetched: string | null } | null;
  /** Untracked files, folders and globs of the checkout. */
  copy?: string[];
  /** What earlier runs on the branch were given. It stays out of this one's commits too. */
  copiedBefore?: string[];
  /** A rebase that the run before left unfinished. It is taken up again unless the branch has moved since. */
  rebase?: UnfinishedRebase | null;
  /** The paths, from any folder, at which a harness looks for its instructions and settings. */
  instructionFiles?: readonly string[];
  /** Where the run works. It may hold nothing that git tracks. */
  subdirectory?: string;
  /** Writes the ignored files that an earlier run left, and gives their paths. It may replace the `copied` ones. */
  restore?(copied: string[]): Promise<string[]>;
  /** Ends the wait for a submodule's remote. */
  signal?: AbortSignal;
  onStep?(step: string): void;
}

export interface Created {
  /** The commit that is checked out. */
  start: string;
  /** The paths that must never be committed. */
  copied: string[];
  /** The instruction files that a sandbox was not given. */
  withheld: string[];
  warnings: string[];
}

/**
 * Makes the workspace on its branch, which starts at the base if it is new.
 * A repeat starts afresh, so this must not be called while the workspace holds work that is not saved.
 */
export async function createWorkspace(workspace: Workspace, contents: Contents = {}): Promise<Created> {
  const { repo, branch, dir, env, umask } = workspace;
  const { start = workspace.base } = contents;
  const source = await openSource({ dir: repo, env, umask }, workspace.findRemote);
  const [tip] = await settle([
    findBranch(source.git, branch),
    refuseBlockedBranch(source.git, branch),
    refuseForeignFolder(dir),
  ]);
  await fs.mkdir(path.dirname(dir), { recursive: true });
  const filling: Filling = {
    signal: contents.signal,
    onStep: contents.onStep ?? (() => {}),
    repositories: [],
    warnings: [],
  };
  try {
    return await whilePartial(dir, async () => {
      await discard(workspace);
      await fs.mkdir(stateOf(workspace));
      await unlockRefs(source.commonDir, [`refs/heads/${branch}`, pinOf(workspace)]);
      const creation = tip === null ? [`create refs/heads/${branch} ${start}`] : [];
      const updates = [...creation, `update ${pinOf(workspace)} ${tip ?? start}`];
      await lines(source.git, ["update-ref", "-m", "warden", "--stdin"], updates);
      return fill(workspace, source, tip ?? start, contents, filling);
    });
  } catch (error) {
    // The first failure is the one to report. What this leaves, `removeWorkspace` can still remove.
    await removeWorkspace(workspace, filling.repositories).catch(() => {});
    if (tip === null) await deleteBranch(source.git, branch, start).catch(() => {});
    throw error;
  }
}

async function fill(
  workspace: Workspace,
  source: Source,
  start: string,
  contents: Contents,
  filling: Filling,
): Promise<Created> {
  const { dir, base, branch, env, umask, isSandboxed, boot } = workspace;
  const { target, instructionFiles = [], subdirectory = "" } = contents;
  const { repositories, warnings, onStep } = filling;
  const git = { dir, env, umask };

  const refs = await refsOf(target, source, isSandboxed);
  const rebase = contents.rebase?.stoppedAt === start ? contents.rebase : null;
  if (rebase) refs["refs/warden/before-rebase"] = rebase.original;
  onStep("checking out its files");
  const [given, local] = await settle([
    createRepository({ workspaceId: workspace.id, git, source, isSandboxed, start, branch, refs }),
    isSandboxed && instructionFiles.length === 0 ? null : findLocalFiles(source, instructionFiles),
  ]);
  repositories.push({ folder: "", ...given });
  if (rebase) await resumeRebase(git, branch, rebase);
  await checkOutSubmodules(workspace, { source, folder: "", start, base }, filling);

  const own = await copyFromCheckout(workspace, source, contents.copy ?? [], local, filling);
  const copied = [...new Set([...(contents.copiedBefore ?? []), ...own])];
  const folders = repositories.map(({ folder }) => folder);
  await excludePaths(dir, folders, copied);
  await fs.mkdir(path.join(dir, subdirectory), { recursive: true });

  const readyAt = await writeCanary(workspace);
  const restored = (await contents.restore?.(own)) ?? [];
  // The rule that hid one from the earlier run's git may have gone with that run's workspace.
  const ignored = await findIgnored(git, restored);
  await excludePaths(
    dir,
    folders,
    restored.filter((file) => !ignored.has(file)),
  );
  await settle(folders.map((folder) => syncGitFolder(path.join(dir, folder))));
  await writeManifest(workspace, { boot, readyAt, target: target?.commit ?? null, repositories });
  const isGiven = coveredBy(own);
  return {
    start,
    copied,
    withheld: isSandboxed ? (local?.instructions ?? []).filter((file) => !isGiven(file)) : [],
    warnings,
  };
}

async function refsOf(
  target: Contents["target"],
  source: Source,
  isSandboxed: boolean,
): Promise<Record<string, string>> {
  if (!target) return {};
  const { branch, commit, fetched } = target;
  const refs = { [`refs/heads/${branch}`]: commit };
  if (fetched === null) return refs;
  const name = (await source.findRemote())?.target ?? "";
  const remote = isSandboxed || isRepoUrl(name) ? "origin" : name;
  return { ...refs, [`refs/remotes/${remote}/${branch}`]: fetched };
}

async function copyFromCheckout(
  { dir, isSandboxed }: Workspace,
  { git, checkout }: Source,
  patterns: string[],
  local: LocalFiles | null,
  { warnings, onStep }: Filling,
): Promise<string[]> {
  if (checkout === null) return [];
  if (patterns.length > 0) onStep(`copying ${patterns.join(", ")}`);
  const asked = await copyFiles(git, dir, patterns);
  warnings.push(...asked.warnings);
  if (isSandboxed || local === null) return asked.paths;
  if (local.others.length > 0) onStep("copying ignored files");
  return [
    ...asked.paths,
    ...(await copyPaths(checkout, dir, local.instructions)),
    ...(await copyPaths(checkout, dir, local.others)),
  ];
}

/** With these on disk, the run's commits can be saved after a power cut. Objects that it was given are its source's too. */
async function syncGitFolder(checkout: string): Promise<void> {
  const files: string[] = [];
  if (!(await exists(path.join(checkout, ".git")))) return;
  await walkFolders(checkout, ".git", (folder, entries) => {
    if (/^\.git\/(objects\/pack|lfs)$/.test(folder)) return false;
    files.push(folder, ...entries.filter((entry) => entry.isFile()).map(({ name }) => below(folder, name)));
    return true;
  });
  await settle(files.map((file) => syncPath(path.join(checkout, textOf(file)))));
}

async function refuseBlockedBranch(git: Git, branch: string): Promise<void> {
  const folder = path.posix.dirname(branch);
  if ((await findBranch(git, folder)) === null) return;
  throw new WardenError(
    "conflict",
    `${git.dir} has a branch named "${folder}", so git cannot make the branch ${branch}`,
    `rename it there with \`git branch -m ${folder} ${folder}-old\``,
  );
}

async function refuseForeignFolder(dir: string): Promise<void> {
  const entries = await entriesOf(dir);
  if (entries.length === 0 || entries.includes(".git") || (await isPartial(dir))) return;
  throw new WardenError(
    "conflict",
    `${dir} holds files and is not a workspace`,
    "move that folder away, then try again",
  );
}
