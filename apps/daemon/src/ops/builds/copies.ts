import fs from "node:fs";
import path from "node:path";
import type { HealthCheck } from "@warden/protocol";
import type { DaemonOptions } from "@warden/settings";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import { warn } from "../check.ts";

/** The copies of warden in the data directory: this daemon's, and those that earlier daemons left. */
export class Copies {
  private older: string[];
  /** The attempts that an earlier daemon launched, or had made ready to. */
  private inherited: Set<string> | undefined;

  constructor(
    private readonly options: Pick<DaemonOptions, "dataDir" | "build">,
    private readonly log: Logger,
  ) {
    const { dataDir, build } = options;
    const isFolder = fs.lstatSync(dataDir.builds, { throwIfNoEntry: false })?.isDirectory();
    this.older = (isFolder ? fs.readdirSync(dataDir.builds) : [])
      .map((name) => path.join(dataDir.builds, name))
      .filter((folder) => folder !== build.folder);
  }

  /** Removes the older copies once the last attempt that may use one has ended. */
  prune(fleet: Fleet): void {
    if (this.older.length === 0) return;
    const attempts = fleet.active().map(({ id, attempt }) => `${id}/${attempt}`);
    this.inherited ??= new Set(attempts);
    if (attempts.some((attempt) => this.inherited?.has(attempt))) return;
    for (const folder of this.older.splice(0)) {
      fs.promises
        .rm(folder, { recursive: true, force: true })
        .catch((err) => this.log.warn({ err, folder }, "could not remove an old copy of warden"));
    }
  }

  /** None while all is well. */
  checks(): HealthCheck[] {
    const { dataDir, build } = this.options;
    if (build.whyNoCopy === null) return [];
    const detail = `the daemon cannot run from a copy of warden in ${dataDir.builds}: ${build.whyNoCopy}`;
    const nextStep =
      "fix that and restart the daemon; until then, stop it before you install another version";
    return [warn("installation", detail, nextStep)];
  }
}
