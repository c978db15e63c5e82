import path from "node:path";
import { formatSize, parseJson } from "@warden/base";
import { namesIn, readIfPresent } from "@warden/files";
import type { Environment } from "@warden/protocol";
import type { Cgroup, LimitName, Limits, Task } from "@warden/run-folder";
import type { Attempt, Inventory } from "../../runtime.ts";
import { type CgroupSource, findCgroup, LIMIT_NAMES } from "./find-cgroup.ts";
import { removeCgroup } from "./folders.ts";

export interface CgroupOptions {
  installation: string;
  /** The daemon's. */
  env: Environment;
  limits: Limits;
  /** The keys that the config gives under `sandbox`. The other limits are defaults, which nobody has asked for. */
  configured: string[];
}

/** The daemon's part in a sandbox's limits. The runner makes each cgroup, and removes it unless it is killed first. */
export class Cgroups {
  readonly inventory: Inventory = {
    noun: ["cgroup", "cgroups"],
    nextStep: "`rmdir FOLDER/work FOLDER` removes a cgroup that no record accounts for",
    list: async () => {
      const source = await this.source();
      return (source?.kind === "folders" ? source.parents : []).flatMap(({ folder }) =>
        namesIn(folder).flatMap((entry) => {
          const [, runId, attempt] = new RegExp(`^${this.prefix}(\\w+)-(\\d+)$`).exec(entry) ?? [];
          const name = path.join(folder, entry);
          return runId ? { name, runId, attempt: Number(attempt), remove: () => removeCgroup(name) } : [];
        }),
      );
    },
  };
  private readonly prefix: string;
  private finding: Promise<CgroupSource | null> | null = null;

  constructor(private readonly options: CgroupOptions) {
    this.prefix = `warden-${options.installation}-`;
  }

  async describe(): Promise<string> {
    const source = await this.source();
    if (!source) return "no cgroup can be had, so memory, cpus and pids are not limited";
    const { limits } = this.options;
    const values = source.limited.map(
      (name) => `${name} ${name === "memory" ? formatSize(limits.memory) : limits[name]}`,
    );
    const lacking = await this.lacking();
    const how = `${source.kind === "scope" ? "a systemd scope" : "a cgroup"} limits each run to ${values.join(", ")}`;
    return lacking.length > 0 ? `${how}, and cannot limit ${lacking.join(" or ")}` : how;
  }

  async warnings(): Promise<string[]> {
    const ignored = (await this.lacking()).filter((name) => this.options.configured.includes(name));
    if (ignored.length === 0) return [];
    const keys = ignored.map((name) => `sandbox.${name}`).join(" or ");
    return [
      `bwrap cannot hold it to ${keys}, since the daemon can make no cgroup for that; use --runtime docker, or run the daemon under your user's systemd`,
    ];
  }

  async planFor({ runId, folder }: Attempt): Promise<Cgroup | undefined> {
    const source = await this.source();
    if (!source) return undefined;
    const { limits } = this.options;
    if (source.kind === "scope") return { kind: "scope", limits, command: source.command };
    const name = `${this.prefix}${runId}-${folder.number}`;
    const folders = source.parents.map((parent) => ({ ...parent, folder: path.join(parent.folder, name) }));
    return { kind: "folders", limits, folders };
  }

  /** It goes by the attempt's task, because the daemon that planned it may have been in other cgroups. */
  async removeOf({ folder }: Attempt): Promise<void> {
    const engine = (parseJson(readIfPresent(folder.task) ?? "") as Task | undefined)?.box?.engine;
    if (engine?.kind !== "bwrap" || engine.cgroup?.kind !== "folders") return;
    for (const each of engine.cgroup.folders) await removeCgroup(each.folder);
  }

  private async lacking(): Promise<LimitName[]> {
    const source = await this.source();
    return LIMIT_NAMES.filter((name) => !source?.limited.includes(name));
  }

  private source(): Promise<CgroupSource | null> {
    const { env, limits } = this.options;
    this.finding ??= findCgroup(env, limits, `${this.prefix}trial`).catch(() => null);
    return this.finding;
  }
}
