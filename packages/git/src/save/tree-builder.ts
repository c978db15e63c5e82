import fs from "node:fs";
import { bytesOf, coveredBy, fileIn, parentsOf, type RawPath, raw, statsIn, textOf } from "@warden/files";
import { attempt, type Git, nulSeparated, outputOf, pin, run } from "../command/git.ts";
import { isLinkedWorktree } from "./dot-git.ts";
import { DENSE, GITLINK, removeEntries, setEntries } from "./index-file.ts";
import type { Staging } from "./stage.ts";
import { listWholly, type Status } from "./status.ts";

const PLACEHOLDER = ".warden-placeholder";

/** Brings a staging index into line with the checkout, path by path. */
export class TreeBuilder {
  readonly added: RawPath[] = [];
  readonly outside: RawPath[];
  readonly nested: RawPath[] = [];
  readonly worktrees: RawPath[] = [];
  private readonly statsOf: ReturnType<typeof statsIn>;
  private readonly isLeftOut: (file: RawPath) => boolean;
  private readonly folders = new Set<RawPath>();
  private readonly seen = new Set<RawPath>();
  private readonly pending = {
    removed: [] as RawPath[],
    files: [] as RawPath[],
    gitlinks: new Map<RawPath, string>(),
  };
  /** The index hid a folder from git's listing of untracked files. */
  private mustListAgain = false;

  constructor(
    private readonly staging: Git,
    private readonly options: Staging,
    status: Status,
  ) {
    this.outside = [...status.ignored];
    this.statsOf = statsIn(staging.dir);
    this.isLeftOut = coveredBy(options.leftOut.map(raw));
  }

  /** `mayBeAbsent` is for a file outside a sparse checkout. */
  async takeTracked(file: RawPath, gitlink: string | undefined, mayBeAbsent: boolean): Promise<void> {
    const stats = this.statsOf(file);
    if (stats?.isFile() || stats?.isSymbolicLink()) return this.takeFile(file, stats);
    if (stats?.isDirectory() && gitlink !== undefined) {
      const names = fs.readdirSync(fileIn(this.staging.dir, file));
      const isSubmodule = await this.options.isSubmodule(textOf(file));
      if (isSubmodule && names.includes(".git")) return this.takeSubmodule(file);
      // git does not see files that are written to a submodule that is not checked out.
      if (isSubmodule && names.length > 0) this.outside.push(file);
      if (isSubmodule || names.length === 0) return void this.pending.gitlinks.set(file, gitlink);
    }
    if (stats || !mayBeAbsent) this.pending.removed.push(file);
    this.mustListAgain ||= stats?.isDirectory() ?? false;
  }

  async takeUntracked(listed: RawPath[]): Promise<void> {
    const opened: RawPath[] = [];
    for (const entry of listed.filter((each) => !this.seen.has(each))) {
      this.seen.add(entry);
      const file = entry.replace(/\/$/, "");
      const stats = this.isLeftOut(file) ? undefined : this.statsOf(file);
      // A sandbox's worktree names its repository by a path that the host lacks, and git then lists its files.
      if (!stats || parentsOf(entry).some((folder) => this.isWorktree(folder))) continue;
      if (!stats.isDirectory()) this.takeFile(file, stats);
      else if (await this.options.isSubmodule(textOf(file))) await this.takeSubmodule(file);
      else opened.push(file);
    }
    await this.flush();
    if (opened.length === 0 && !this.mustListAgain) return;
    this.mustListAgain = false;
    this.nested.push(...opened);
    await this.takeUntracked(await this.listAgain());
  }

  private isWorktree(folder: RawPath): boolean {
    if (!this.folders.has(folder) && isLinkedWorktree(this.staging.dir, folder)) this.worktrees.push(folder);
    this.folders.add(folder);
    return this.worktrees.includes(folder);
  }

  private takeFile(file: RawPath, stats: fs.Stats): void {
    // git refuses this one outright, where it only passes over other names that it cannot hold.
    if (stats.isSymbolicLink() && /(^|\/)\.gitmodules$/i.test(file)) this.outside.push(file);
    else this.pending.files.push(file);
  }

  private async takeSubmodule(folder: RawPath): Promise<void> {
    this.pending.gitlinks.set(folder, await this.options.commitOf(textOf(folder)));
  }

  private async flush(): Promise<void> {
    const { staging, pending, options } = this;
    await removeEntries(staging, pending.removed.splice(0));
    await setEntries(
      staging,
      [...pending.gitlinks].map(([folder, id]) => [GITLINK, id, folder]),
    );
    pending.gitlinks.clear();
    const files = pending.files.splice(0);
    if (files.length === 0) return;

    const dir = await options.copyAside?.(files);
    const reading = dir === undefined ? staging : pin({ ...staging, dir }, { GIT_WORK_TREE: dir });
    const update = [...DENSE, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    const result = await attempt(reading, update, nulSeparated(files));
    outputOf(reading, update, result);
    for (const file of files) {
      const isRefused = result.stderr.includes(`Ignoring path ${bytesOf(file)}\n`);
      (isRefused ? this.outside : this.added).push(file);
    }
  }

  /** git lists the files of a nested repository only if the index has one below it, so each gets a placeholder. */
  private async listAgain(): Promise<RawPath[]> {
    const { staging } = this;
    const placeholders = this.nested.map((folder) => `${folder}/${PLACEHOLDER}`);
    const blob = await run(staging, ["hash-object", "--stdin"]);
    await setEntries(
      staging,
      placeholders.map((file) => ["100644", blob, file]),
    );
    const others = ["ls-files", "-z", "--others", "--exclude-standard"];
    const untracked = await listWholly(staging, others);
    const ignored = await listWholly(staging, [...others, "--ignored", "--directory"]);
    await removeEntries(staging, placeholders);
    for (const entry of ignored) this.outside.push(entry.replace(/\/$/, ""));
    return untracked;
  }
}
