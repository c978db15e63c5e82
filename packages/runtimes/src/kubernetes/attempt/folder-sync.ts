import path from "node:path";
import { outsideOf } from "@warden/base/data-dir";
import { below, coveredBy, raw, textOf } from "@warden/files";
import { type AttemptFolder, type LeftInPod, writeLeftInPod } from "@warden/run-folder";
import type { Link } from "../cluster/link.ts";
import { POD } from "../pod/layout.ts";
import { copyTree } from "../tree/copy-tree.ts";
import { FolderTree } from "../tree/folder-tree.ts";
import { type Entry, parentOf } from "../tree/tree.ts";
import { amendPlan, type Plan } from "./pod-files.ts";

/** The folders that travel between this machine and an attempt's pod, one copy at a time. */
export class FolderSync {
  private readonly trees: { here: FolderTree; pod: string; only?: string[] }[];
  /** This machine's copy of the worktrees that are outside the workspace. Null if the run has no workspace. */
  private readonly outside: { here: FolderTree; host: string } | null;
  private latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: AttemptFolder,
    private readonly plan: Plan,
  ) {
    const treeAt = (host: string): FolderTree =>
      new FolderTree(host, { staging: folder.scratch, isDurable: true });
    this.trees = plan.folders.map(({ host, ...there }) => ({ here: treeAt(host), ...there }));
    const workspace = plan.folders.find(({ pod }) => pod === POD.workspace);
    const host = workspace && outsideOf(workspace.host);
    this.outside = host ? { here: treeAt(host), host } : null;
  }

  async load(link: Link, tools: string): Promise<void> {
    const treeOf = ({ host, pod }: { host: string; pod: string }): { here: FolderTree; pod: string } => ({
      here: new FolderTree(host, { staging: this.folder.scratch }),
      pod,
    });
    const inputs = [{ host: tools, pod: POD.tools }, ...(this.plan.inputs ?? [])];
    // The worktrees come last, since one may be in the home.
    const all = [...inputs.map(treeOf), ...this.trees, ...(await this.earlierWorktrees()).map(treeOf)];
    for (const { here, pod } of all) await copyTree(here, link.treeAt(pod));
    await link.call("makeFolder", this.plan.cwd);
  }

  unload(link: Link): Promise<void> {
    const copying = this.latest.then(async () => {
      const copiedAt = new Date().toISOString();
      const left: LeftInPod[][] = [];
      for (const { here, pod, only } of this.trees)
        left.push(leftOf(await copyTree(link.treeAt(pod, only), here), ""));
      if (this.outside) {
        const entries = await copyTree(link.treeAt(POD.outside), this.outside.here);
        left.push(leftOf(entries, `../${raw(path.basename(this.outside.host))}`));
        await writeLeftInPod(this.folder, left.flat());
      }
      await amendPlan(this.folder, { copiedAt });
    });
    this.latest = copying.catch(() => {});
    return copying;
  }

  /** Resolves when no copy is under way. */
  async rest(): Promise<void> {
    await this.latest;
  }

  /** Those that an earlier attempt made. A listing follows no link, so none of them leads out of its folder. */
  private async earlierWorktrees(): Promise<{ host: string; pod: string }[]> {
    if (!this.outside) return [];
    const { here, host } = this.outside;
    const worktrees = (await here.list())
      .filter((entry) => entry.kind === "file" && entry.path.endsWith("/.git"))
      .map((entry) => parentOf(entry.path));
    const isInWorktree = coveredBy(worktrees);
    return worktrees
      .filter((each) => !isInWorktree(parentOf(each)) && raw(textOf(each)) === each)
      .map((each) => ({ host: path.join(host, textOf(each)), pod: path.join(POD.outside, textOf(each)) }));
  }
}

/** `from` leads from the top of the workspace to the folder that was listed. */
function leftOf(entries: Entry[], from: string): LeftInPod[] {
  return entries.flatMap((entry) =>
    entry.kind === "skipped" && entry.ignored
      ? { file: below(from, entry.path), top: below(from, entry.ignored.top), size: entry.ignored.size }
      : [],
  );
}
