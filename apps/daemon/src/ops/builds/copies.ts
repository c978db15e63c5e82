import fs from "node:fs";
import path from "node:path";
import { WardenError } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import type { DaemonOptions } from "@warden/settings";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import { fail, warn } from "../check.ts";
import { stampOf } from "./keep-copy.ts";

const REPLACED = "the package that the daemon runs from has been replaced, so no run can start";
const RESTART = "run `warden daemon restart` once the install has finished; the runs that wait then start";

/** The copies of warden in the data directory: this daemon's, and those that earlier daemons left. */
export class Copies {
  private older: string[];
  /** The attempts that an earlier daemon launched, or had made ready to. */
  private inherited: Set<string> | undefined;
  /** The package as it was at the start, if the daemon runs from it. */
  private readonly stamp: string | null;

  constructor(
    private readonly options: Pick<DaemonOptions, "dataDir" | "build">,
    private readonly log: Logger,
  ) {
    const { dataDir, build } = options;
    this.stamp = build.whyNoCopy === null ? null : stampOf(build.folder);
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

  /** Call this before a launch, which would fail on a runner that is missing or of another version. */
  assertUnchanged(): void {
    if (this.isReplaced()) throw new WardenError("runtime_unavailable", REPLACED, RESTART);
  }

  /** Gives no check unless the daemon could not copy itself. */
  checks(): HealthCheck[] {
    const { dataDir, build } = this.options;
    if (build.whyNoCopy === null) return [];
    if (this.isReplaced()) return [fail("installation", REPLACED, RESTART)];
    const detail = `the daemon cannot run from a copy of warden in ${dataDir.builds}: ${build.whyNoCopy}`;
    return [
      warn("installation", detail, "fix that and restart the daemon, before you install another version"),
    ];
  }

  private isReplaced(): boolean {
    const { folder, whyNoCopy } = this.options.build;
    return whyNoCopy !== null && stampOf(folder) !== this.stamp;
  }
}
