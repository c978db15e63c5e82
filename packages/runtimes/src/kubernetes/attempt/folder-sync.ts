import type { AttemptFolder } from "@warden/run-folder";
import type { Link } from "../cluster/link.ts";
import { POD } from "../pod/layout.ts";
import { copyTree } from "../tree/copy-tree.ts";
import { FolderTree } from "../tree/folder-tree.ts";
import { amendPlan, type Plan } from "./pod-files.ts";

/** The folders that travel between this machine and an attempt's pod, one copy at a time. */
export class FolderSync {
  private readonly trees: { here: FolderTree; pod: string; only?: string[] }[];
  private latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: AttemptFolder,
    private readonly plan: Plan,
  ) {
    this.trees = plan.folders.map(({ host, ...there }) => ({
      here: new FolderTree(host, { staging: folder.scratch, isDurable: true }),
      ...there,
    }));
  }

  async load(link: Link, tools: string): Promise<void> {
    const inputs = [{ host: tools, pod: POD.tools }, ...(this.plan.inputs ?? [])];
    const all = [
      ...inputs.map(({ host, pod }) => ({
        here: new FolderTree(host, { staging: this.folder.scratch }),
        pod,
      })),
      ...this.trees,
    ];
    for (const { here, pod } of all) await copyTree(here, link.treeAt(pod));
    await link.call("makeFolder", this.plan.cwd);
  }

  unload(link: Link): Promise<void> {
    const copying = this.latest.then(async () => {
      const copiedAt = new Date().toISOString();
      for (const { here, pod, only } of this.trees) await copyTree(link.treeAt(pod, only), here);
      await amendPlan(this.folder, { copiedAt });
    });
    this.latest = copying.catch(() => {});
    return copying;
  }

  /** Resolves when no copy is under way. */
  async rest(): Promise<void> {
    await this.latest;
  }
}
