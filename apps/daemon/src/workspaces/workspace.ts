import fs from "node:fs/promises";
import path from "node:path";
import {
  createClone,
  createWorkspace,
  Diff,
  diffClone,
  removeClone,
  removeWorkspace,
  type SavedWork,
  saveClone,
  saveWork,
  sealClone,
} from "@warden/git";
import { workspaceOf } from "../fleet/places.ts";
import type { DeliveryParts, GitRun } from "./git-run.ts";
import type { Access } from "./repositories.ts";

/** The folder that one run works in. Every step can be repeated. */
export interface Workspace {
  readonly dir: string;
  /** On the run's branch, which starts at the base if it is new. A repeat starts afresh. */
  create(): Promise<unknown>;
  /** Once its submodules and the copied files are there. */
  seal?(copied: string[]): Promise<void>;
  /** With its files as they are now. Null if the folder is not whole. */
  diff(): Promise<Diff | null>;
  /** Puts all its work on the branch in the repository. When this throws, the folder must be kept. */
  save(message: string): Promise<SavedWork>;
  remove(): Promise<void>;
}

/** The one place that decides what kind of workspace a run has: a worktree, or for a sandbox a clone. */
export function workspaceFor(
  { dataDir, repositories }: DeliveryParts,
  run: GitRun,
  access: Access,
): Workspace {
  const { base, branch } = run.git;
  const { copied } = run.internal.delivery;
  const dir = workspaceOf(dataDir, run.id);
  const repo = repositories.gitOf({ ...access, repo: run.git.repo }).dir;
  const worktree = { ...access, repo, base, branch, workspace: dir };
  if (run.sandboxed) {
    return {
      dir,
      create: () => createClone(worktree),
      async seal(paths) {
        await fs.mkdir(path.join(dir, run.internal.subdirectory), { recursive: true });
        await sealClone(worktree, paths);
      },
      diff: () => diffClone(worktree, copied),
      save: (message) => saveClone({ ...worktree, message, copied }),
      remove: () => removeClone(dir),
    };
  }
  return {
    dir,
    create: () => createWorkspace(worktree),
    diff: () => Diff.ofWorkspace({ dir, env: access.env }, base, copied),
    save: (message) => saveWork({ ...worktree, message, copied }),
    remove: () => removeWorkspace(worktree),
  };
}
