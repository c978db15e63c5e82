import path from "node:path";
import { isWardenError, WardenError } from "@warden/base";
import { below, exists, type RawPath, raw, statsIn, textOf } from "@warden/files";
import type { Source } from "../repository/source.ts";
import { findSubmoduleHome, openHome } from "../repository/submodules.ts";
import { anchorOf, isOfWorkspace } from "../sandbox/outside.ts";
import { buildOnTaken, type EarlierSave } from "./build-on-taken.ts";
import { type Checkout, commitAs, readCheckout, type Signature, unreadable } from "./checkout.ts";
import { readGitfile } from "./dot-git.ts";
import { findInnerRepositories, findModuleDirs, findRepositoriesIn } from "./inner-repositories.ts";
import { describeKept, type Kept, refComponent, visitNameOf } from "./kept.ts";
import { type OpenRepository, openCheckout, openGitDir } from "./open-repository.ts";
import type { Reading } from "./reading.ts";
import { findSideWork } from "./side-work.ts";
import { describeGone, findSideWorktrees } from "./side-worktrees.ts";
import { findIndexTree } from "./stage.ts";
import { recordWork, transfer } from "./transfer.ts";
import { findUnlistedWorktrees, isWorktreeOfWorkspace } from "./worktree-claims.ts";

/** Takes everything out of a workspace's repositories, and notes what is left for others to keep. */
export class Collector {
  readonly warnings: string[] = [];
  /** The files and folders that no commit has, from the top of the workspace. */
  readonly outside: RawPath[] = [];
  /** The side worktrees in the workspace or its sandbox, whose other files commits do have. */
  readonly worktrees: RawPath[] = [];
  /** Those elsewhere on the host that are saved whole. */
  readonly removable: string[] = [];
  /** Every checkout that was read. */
  readonly checkouts: Checkout[] = [];
  /** Why some of the work could not be saved. */
  failure: unknown = null;
  hasFetched = false;
  /** What goes into the run's own repository from repositories that have no source. */
  private readonly nested: Kept[] = [];
  /** The linked worktrees that are in no checkout's folder. */
  private unlisted: RawPath[] = [];
  private readonly opened = new Set<string | null>();

  constructor(
    private readonly reading: Reading,
    private readonly signature: Signature,
  ) {}

  /** Gives the commit of the work, and the refs that are kept aside in the run's repository. */
  async saveWorkspace(
    checkout: Checkout,
    { earlier, isAside }: { earlier?: EarlierSave; isAside?: boolean },
  ): Promise<{ head: string; taken: string | null; kept: string[] }> {
    const { reading } = this;
    const { source, workspace } = reading;
    this.unlisted = await findUnlistedWorktrees(reading);
    const { kept, hasFetched } = await this.examine(checkout, source);
    await this.keepUnclaimed(this.unlisted.filter((folder) => isWorktreeOfWorkspace(reading, folder)));
    this.hasFetched = hasFetched;
    await transfer(reading, checkout.repository, source, [checkout.commit, ...kept.map(({ id }) => id)]);
    const { head, taken } = await buildOnTaken(reading, checkout, earlier, this.signature);
    const aside = isAside ? [{ name: visitNameOf(head), id: head }] : [];
    const others = [...kept, ...this.nested, ...aside];
    const refs = await recordWork(reading, source, isAside ? null : head, others, earlier?.commit);
    this.warnings.unshift(...describeKept(workspace.id, refs));
    return { head, taken, kept: refs };
  }

  /** Saves what lies inside a repository, and gives what the repository itself has besides its final commit. */
  private async examine(checkout: Checkout, source: Source | null): ReturnType<typeof findSideWork> {
    const { repository, folder, commit, start } = checkout;
    this.opened.add(repository.original);
    for (const submodule of checkout.submodules)
      await this.despiteFailure(this.saveSubmodule(submodule, checkout, source));

    const linked = await this.examineFiles(checkout);
    const others = await this.stagedIn(checkout, "staged");
    const { present, gone } = await findSideWorktrees(this.reading, repository, [
      ...linked,
      ...this.unlisted,
    ]);
    for (const { name, seenAt } of gone) {
      others.push({ name: labelOf(name), id: `worktrees/${name}/HEAD` });
      if (!this.reading.isInUse) this.warnings.push(...describeGone(this.reading, seenAt));
    }
    for (const { name, sharedGitDir, ...place } of present) {
      const label = labelOf(name);
      const worktree = await readCheckout(
        this.reading,
        { ...place, start, base: null },
        this.signature,
        true,
      );
      const index =
        sharedGitDir === null
          ? null
          : await findIndexTree(place.repository.git, sharedGitDir, await this.reading.scratch());
      others.push(
        { name: label, id: worktree.commit },
        ...(await this.stagedIn({ ...worktree, ...index }, `${label}-staged`)),
      );
      linked.push(...(await this.examineWorktree(worktree)));
    }
    await this.keepUnclaimed(linked);
    await this.saveModules(repository);
    return findSideWork(this.reading, { repository, folder, head: commit, start, others });
  }

  /** No commit has the files of a worktree of some other repository, such as a nested one. */
  private async keepUnclaimed(linked: RawPath[]): Promise<void> {
    const { root, workspace, isInUse } = this.reading;
    for (const folder of linked.filter((each) => !this.worktrees.includes(each))) {
      this.outside.push(folder);
      if (workspace.isSandboxed && isInUse) continue;
      for (const inner of await findRepositoriesIn(root, folder))
        await this.despiteFailure(this.saveNested(inner));
    }
  }

  /** Gives the linked worktrees in it. */
  private async examineFiles(checkout: Checkout): Promise<RawPath[]> {
    const fromTop = (file: RawPath): RawPath => below(raw(checkout.folder), file);
    this.checkouts.push(checkout);
    for (const file of [...checkout.outside, ...checkout.standIns]) this.outside.push(fromTop(file));
    const { nested, worktrees } = await findInnerRepositories(this.reading, checkout);
    for (const folder of nested) await this.despiteFailure(this.saveNested(folder));
    return worktrees;
  }

  private async examineWorktree(worktree: Checkout): Promise<RawPath[]> {
    const { folder, repository } = worktree;
    const linked = await this.examineFiles(worktree);
    const { dir } = repository.git;
    // The repositories in it have been saved.
    if (isOfWorkspace(this.reading.root, dir)) {
      this.worktrees.push(raw(folder));
      return linked;
    }
    const { nested } = await findInnerRepositories(this.reading, worktree);
    if (linked.length === 0 && nested.length === 0) this.removable.push(dir);
    else this.warnings.push(`its worktree ${dir} is left where it is, since it has repositories inside it`);
    return [];
  }

  private async stagedIn(
    { repository, indexTree, head }: Pick<Checkout, "repository" | "indexTree" | "head">,
    name: string,
  ): Promise<Kept[]> {
    if (indexTree === null) return [];
    return [
      { name, id: await commitAs(this.reading, repository, indexTree, head ? [head] : [], this.signature) },
    ];
  }

  /** No commit of the outer repository holds a submodule's commits, so they go to its own source, on a branch named as the run's. */
  private async saveSubmodule(submodule: Checkout, parent: Checkout, outer: Source | null): Promise<void> {
    const { reading } = this;
    const { workspace } = reading;
    const name = path.relative(parent.folder, submodule.folder);
    const trusted = workspace.isSandboxed ? parent.base : parent.start;
    const home =
      outer &&
      submodule.start !== null &&
      (await findSubmoduleHome(outer, name, trusted, workspace.mirrorOf));
    const source = home ? await openHome(home) : null;
    const { kept, hasMadeHead } = await this.examine(submodule, source);
    if (!hasMadeHead && kept.length === 0) return;
    if (!home || source === null) {
      throw new WardenError(
        "git_failed",
        `the submodule ${submodule.folder} has changes that cannot be saved: the run's base does not have it`,
        `commit and push them from ${path.join(workspace.dir, submodule.folder)}, or move them out`,
      );
    }
    await transfer(reading, submodule.repository, source, [submodule.commit, ...kept.map(({ id }) => id)]);
    const refs = await recordWork(reading, source, hasMadeHead ? submodule.commit : null, kept);
    if (hasMadeHead && home.isMirror)
      this.warnings.push(
        `its work in the submodule ${submodule.folder} is on the branch ${workspace.branch} of ${source.git.dir}`,
      );
    this.warnings.push(...describeKept(workspace.id, refs, ` in ${source.git.dir}`));
  }

  private async saveNested(folder: RawPath): Promise<void> {
    const { root, workspace } = this.reading;
    const name = textOf(folder);
    const dir = path.join(workspace.dir, name);
    if (raw(name) !== folder) throw unreadable(dir);
    const repository = await openCheckout(this.reading, name);
    const label = raw(anchorOf(root, name).folder);
    if (repository) return this.saveHistory(repository, name, label, await this.stagedInNested(repository));
    // A `.git` that is no repository is only files. A local run's gitfile leads to one that outlasts the workspace.
    if (workspace.isSandboxed && readGitfile(root, folder) !== null) throw unreadable(dir);
    if (statsIn(root)(`${folder}/.git`)?.isDirectory()) this.outside.push(`${folder}/.git`);
  }

  private async stagedInNested(repository: OpenRepository): Promise<Kept[]> {
    const { git, gitDir, commonDir } = repository;
    const { head, indexTree } = await findIndexTree(git, gitDir, await this.reading.scratch());
    // No other repository can take a commit whose history is cut off, so such a one gets no parent.
    const isShallow = await exists(path.join(commonDir, "shallow"));
    return this.stagedIn({ repository, indexTree, head: isShallow ? null : head }, "staged");
  }

  private async saveModules({ original }: OpenRepository): Promise<void> {
    if (original === null || original === this.reading.source.commonDir) return;
    for (const folder of await findModuleDirs(original)) {
      const gitDir = path.join(original, textOf(folder));
      const repository = this.opened.has(gitDir) ? null : await openGitDir(this.reading, gitDir);
      if (repository) await this.despiteFailure(this.saveHistory(repository, gitDir, folder));
    }
  }

  private async saveHistory(
    repository: OpenRepository,
    folder: string,
    label: RawPath,
    staged: Kept[] = [],
  ): Promise<void> {
    if (this.opened.has(repository.original)) return;
    this.opened.add(repository.original);
    const others = [{ name: "HEAD", id: "HEAD" }, ...staged];
    const { kept } = await findSideWork(this.reading, {
      repository,
      folder,
      head: null,
      start: null,
      others,
    });
    const ids = kept.map(({ id }) => id);
    await transfer(this.reading, repository, this.reading.source, ids).catch((error: unknown) => {
      if (!isWardenError(error, "git_failed")) throw error;
      throw new WardenError(
        "git_failed",
        `the repository at ${folder} has commits that cannot be kept, as when its history is cut off: ${error.message}`,
        "move that folder out of the workspace, then try again",
      );
    });
    this.nested.push(...kept.map(({ name, id }) => ({ name: `nested/${refComponent(label)}/${name}`, id })));
    await this.saveModules(repository);
  }

  /** Everything else is still saved, and the workspace is then kept for what was not. */
  private async despiteFailure(saving: Promise<void>): Promise<void> {
    await saving.catch((error: unknown) => {
      this.failure ??= error;
    });
  }
}

function labelOf(worktree: string): string {
  return `worktree/${refComponent(raw(worktree))}`;
}
