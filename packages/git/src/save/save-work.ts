import fs, { type Stats } from "node:fs";
import { settle } from "@warden/async";
import { messageOf, WardenError } from "@warden/base";
import { outsideOf } from "@warden/base/data-dir";
import { below, coveredBy, exists, fileIn, grantAccess, type RawPath, raw, textOf } from "@warden/files";
import { findCommit } from "../repository/commits.ts";
import { requireCommonDir } from "../repository/find.ts";
import { withLock } from "../repository/locks.ts";
import { nameAsSeen } from "../sandbox/outside.ts";
import { findBranch } from "../workspace/branch.ts";
import { findRegistration } from "../workspace/format-1.ts";
import { isCanaryLost } from "../workspace/manifest.ts";
import { isPartial } from "../workspace/partial.ts";
import { removeWithWorkspace } from "../workspace/remove.ts";
import type { UnfinishedRebase } from "../workspace/resume-rebase.ts";
import { pinOf, type Workspace } from "../workspace/workspace.ts";
import type { EarlierSave } from "./build-on-taken.ts";
import { readWorkspace, type Signature } from "./checkout.ts";
import { Collector } from "./collect.ts";
import { findConflicts } from "./conflicts.ts";
import { emptiedIn } from "./power-cut.ts";
import { type Reading, withReading } from "./reading.ts";
import { findUnfinishedRebase } from "./unfinished-rebase.ts";

export interface Saving extends Signature {
  /** Paths that stay out of the commit, ignored or not. */
  copied?: string[];
  /** The paths that the run before this one left in conflict. */
  conflicts?: string[];
  /** A person is in the workspace, and may be writing to it. */
  isVisited?: boolean;
  /** The branch stays where it is, and the work gets the ref that `visitRefOf` names. */
  isAside?: boolean;
  earlier?: EarlierSave;
  /** Keeps the files that no commit has. The workspace is whole until it resolves. */
  keepFiles?(files: UncommittedFiles): Promise<void>;
}

export interface UncommittedFiles {
  /** Files and folders, from the top of the workspace. */
  paths: RawPath[];
  /** Folders below those, in which commits have every file that `paths` does not name. */
  committed: RawPath[];
  /** Whether it is a copy from the checkout that the run has left as it was. */
  isCopy(file: RawPath, stats: Stats): boolean;
}

export interface SavedWork {
  head: string;
  /** The latest earlier save that was merged or pushed, and so is in the history of `head`. */
  taken: string | null;
  /** The commit of the target that the workspace was given. */
  target: string | null;
  /** The run has fetched from a remote, so it may have built on commits that the repository has not heard of. */
  hasFetched: boolean;
  /** The refs of what is kept aside in the run's repository. */
  kept: string[];
  /** The paths that it left in conflict. */
  conflicts: string[];
  rebase: UnfinishedRebase | null;
  /** A power cut has taken some of what was written in the workspace. */
  hasLostWrites: boolean;
  /** Files that it wrote, and that a power cut may have emptied. */
  emptied: string[];
  warnings: string[];
}

/**
 * Puts the workspace as the run left it on its branch, and keeps aside all else that the run made, once the run has no
 * process left. It is all on disk when this resolves. It can be repeated.
 * When it throws, the workspace may hold the only copy of some work.
 */
export function saveWork(workspace: Workspace, saving: Saving): Promise<SavedWork> {
  const { dir } = workspace;
  const { copied, isVisited } = saving;
  const save = (): Promise<SavedWork> =>
    withReading(workspace, { copied, isVisited, mends: true }, (reading) => saveReading(reading, saving));
  return withLock(dir, async () => {
    if ((await isPartial(dir)) || !(await exists(dir))) return readSavedWork(workspace);
    try {
      return await save();
    } catch (error) {
      // Work that its maker has made unreadable is still work.
      if (!/permission denied/i.test(messageOf(error))) throw error;
      for (const folder of [dir, outsideOf(dir)]) await grantAccess(folder);
      return save();
    }
  });
}

async function saveReading(reading: Reading, saving: Saving): Promise<SavedWork> {
  const { workspace } = reading;
  const checkout = await readWorkspace(reading, saving);
  const collector = new Collector(reading, saving);
  const [saved, { unresolved, marked }, rebase] = await settle([
    collector.saveWorkspace(checkout, saving),
    findConflicts(checkout, saving.conflicts ?? []),
    findUnfinishedRebase(checkout),
  ]);
  if (collector.failure !== null) throw collector.failure;
  await saving.keepFiles?.({
    paths: collector.outside,
    committed: collector.worktrees,
    isCopy: copyTest(reading),
  });
  removeWithWorkspace(workspace, collector.removable);

  const standIns = collector.checkouts.flatMap(({ folder, standIns }) =>
    standIns.map((file) => nameAsSeen(reading.root, below(folder, textOf(file)))),
  );
  const warnings = [
    ...collector.warnings,
    ...standIns.map(
      (file) =>
        `${file} is left off the branch: it is a link that stands in for an ignored folder or leads into your checkout`,
    ),
    ...checkout.uncopied.map(
      (file) => `${textOf(file)} is left off the branch: it is a copy from your checkout`,
    ),
    ...marked.map((file) => `${file} has conflict markers`),
  ];
  if (checkout.repository.original === null)
    warnings.push(
      "it destroyed its own repository, so its files are saved and any commits that it had made are lost",
    );
  return {
    ...saved,
    target: reading.manifest?.target ?? null,
    hasFetched: collector.hasFetched,
    conflicts: unresolved,
    rebase,
    hasLostWrites: reading.mayHaveLostWrites && (await isCanaryLost(workspace)),
    emptied: emptiedIn(reading, collector.checkouts),
    warnings,
  };
}

/** A change of owner, as for a container, changes a file's ctime. A copy then still has its original's size and mtime. */
function copyTest({ copied, manifest, source }: Reading): UncommittedFiles["isCopy"] {
  const isCopied = coveredBy(copied.map(raw));
  return (file, { ctimeMs, mtimeMs, size }) => {
    if (!isCopied(file)) return false;
    if (manifest === null || ctimeMs <= manifest.readyAt) return true;
    const original = source.checkout && fs.statSync(fileIn(source.checkout, file), { throwIfNoEntry: false });
    return Boolean(original && original.size === size && Math.abs(original.mtimeMs - mtimeMs) < 2);
  };
}

/** For a workspace that warden has removed, or that no run has been in. */
async function readSavedWork(workspace: Workspace): Promise<SavedWork> {
  const { repo, base, branch, dir, env } = workspace;
  const git = { dir: repo, env };
  const commonDir = await requireCommonDir(repo, { env });
  const tip = await findBranch(git, branch);
  const isInUse =
    (await findCommit(git, pinOf(workspace))) !== null ||
    (await findRegistration(commonDir, workspace)) !== null;
  if (!(await isPartial(dir)) && (isInUse || tip === null)) {
    throw new WardenError(
      "git_failed",
      `the workspace ${dir} is gone, and with it the files and commits that the run made there`,
      "put the folder back if it was moved, then try again",
    );
  }
  const head = tip ?? base;
  return {
    head,
    taken: null,
    target: null,
    hasFetched: false,
    kept: [],
    conflicts: [],
    rebase: null,
    hasLostWrites: false,
    emptied: [],
    warnings: [],
  };
}
