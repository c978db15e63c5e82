import { existsSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { outsideOf } from "@warden/base/data-dir";
import { isWithin, type RawPath, raw, readText, textOf } from "@warden/files";
import { attempt, type Git, pin } from "../command/git.ts";
import { readConfigFile, type Setting } from "../repository/config.ts";
import { anchorOf } from "../sandbox/outside.ts";
import { findGitDir, isGitDir, replicate } from "../sandbox/replica.ts";
import { heldFolderOf } from "../workspace/held-objects.ts";
import { readGitfile } from "./dot-git.ts";
import type { Reading } from "./reading.ts";

/** A repository in a workspace, with a `git` that can reach no other. */
export interface OpenRepository {
  git: Git;
  /** The git directory that `git` uses: the run's own, or for a sandbox a copy. */
  gitDir: string;
  commonDir: string;
  /** The run's own, which for a sandbox may only be read as data. */
  original: string | null;
  config: Setting[];
}

/** Opens the repository of a checkout. Null if it has none that lies in the workspace. */
export async function openCheckout(reading: Reading, folder: string): Promise<OpenRepository | null> {
  const dir = path.join(reading.root, folder);
  if (!reading.workspace.isSandboxed) return openTrusted(reading, path.join(dir, ".git"), dir);
  const anchor = anchorOf(reading.root, folder);
  const gitDir = await findGitDir(anchor.root, raw(anchor.folder));
  // A sandbox that has destroyed its repository has still left its files.
  if (gitDir !== null || folder === "") return openReplica(reading, anchor.root, gitDir, dir);
  const ofSubmodule = anchor.root === reading.root ? null : await findModuleOfWorktree(reading.root, folder);
  return ofSubmodule === null ? null : openReplica(reading, reading.root, ofSubmodule, dir);
}

/** A submodule of a worktree outside the workspace has its repository inside, and names it by the sandbox's own paths. */
async function findModuleOfWorktree(root: string, folder: string): Promise<RawPath | null> {
  const gitDir = /\/(\.git\/worktrees\/[^/]+\/modules\/.+)$/s.exec(readGitfile(root, raw(folder)) ?? "")?.[1];
  return gitDir !== undefined && (await isGitDir(root, gitDir)) ? gitDir : null;
}

/** Opens a git directory that has no checkout. */
export function openGitDir(reading: Reading, gitDir: string): Promise<OpenRepository | null> {
  const { root, workspace } = reading;
  if (!workspace.isSandboxed) return openTrusted(reading, gitDir, root);
  const anchor = anchorOf(root, path.relative(root, gitDir));
  return openReplica(reading, anchor.root, raw(anchor.folder), root);
}

async function openTrusted(reading: Reading, dotGit: string, dir: string): Promise<OpenRepository | null> {
  const { env, umask } = reading.workspace;
  const git = {
    dir,
    env,
    umask,
    pinned: { GIT_DIR: dotGit, GIT_WORK_TREE: dir, GIT_NO_REPLACE_OBJECTS: "1" },
  };
  const { code, stdout } = await attempt(git, ["rev-parse", "--absolute-git-dir", "--git-common-dir"]);
  const [gitDir = "", common = ""] = stdout.split("\n");
  const homes = [
    reading.root,
    outsideOf(reading.root),
    ...(reading.registration ? [reading.registration] : []),
  ];
  if (code !== 0 || !homes.some((home) => isWithin(home, gitDir))) return null;
  const commonDir = path.resolve(dir, common);
  const config = await readConfigFile(git, path.join(commonDir, "config"));
  return { git: await lookingOnly(reading, git, commonDir), gitDir, commonDir, original: commonDir, config };
}

/** `original` is the git directory's path below `root`. */
async function openReplica(
  reading: Reading,
  root: string,
  original: RawPath | null,
  dir: string,
): Promise<OpenRepository> {
  const { source, manifest, workspace } = reading;
  const given = new Set([source.commonDir, ...(manifest?.repositories ?? []).map((each) => each.source)]);
  const sources = [
    ...given,
    ...[...given].map((each) => heldFolderOf(each, workspace.id)).filter(existsSync),
  ];
  const { git, config } = await replicate(
    { workspace: root, gitDir: original, sources, objectFormat: source.objectFormat },
    { dir: await reading.scratch(), env: workspace.env },
  );
  const gitDir = path.join(git.dir, ".git");
  const shallow = await readText(path.join(source.commonDir, "shallow"));
  if (shallow) await fs.appendFile(path.join(gitDir, "shallow"), `${shallow}\n`);
  const inPlace = pin({ ...git, dir }, { GIT_WORK_TREE: dir, GIT_NO_REPLACE_OBJECTS: "1" });
  return {
    git: await lookingOnly(reading, inPlace, gitDir),
    gitDir,
    commonDir: gitDir,
    original: original === null ? null : path.join(root, textOf(original)),
    config,
  };
}

async function lookingOnly({ ownObjects }: Reading, git: Git, commonDir: string): Promise<Git> {
  if (ownObjects === null) return git;
  await fs.appendFile(path.join(ownObjects, "info/alternates"), `${commonDir}/objects\n`);
  return pin(git, { GIT_OBJECT_DIRECTORY: ownObjects });
}
