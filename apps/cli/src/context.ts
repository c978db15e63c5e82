import { WardenError } from "@warden/base";
import { type DataDir, locateDataDir } from "@warden/base/data-dir";
import { Client, findTarget, nodeTransport, Offline, type Target } from "@warden/client";
import { type HealthCheck, SOCKET_SCHEME } from "@warden/protocol";
import type { Installation } from "./installation.ts";
import { printWarning } from "./terminal/print.ts";

/** What a command works with. Nothing is looked up until it is asked for, which is after the options are parsed. */
export class Context {
  private hasWarned = false;

  constructor(
    readonly installation: Installation,
    /** As typed, with any `--`. */
    readonly argv: string[],
    private readonly dataDirFlag: () => string | undefined,
  ) {}

  get dataDir(): DataDir {
    return locateDataDir(this.dataDirFlag());
  }

  /** `--data-dir` wins over WARDEN_URL, as a flag does over any variable, but does not make a run its daemon's owner. */
  get target(): Target {
    return findTarget(this.dataDir, this.dataDirFlag() === undefined || this.isInRun ? process.env : {});
  }

  get client(): Client {
    return new Client(nodeTransport(this.target), "cli", this.warnOfSkew);
  }

  get offline(): Offline {
    return new Offline(this.installation.offline, this.dataDir);
  }

  /** For what goes round the daemon, and so round its check of a run's token. */
  refuseInRun(action: string): void {
    if (!this.isInRun) return;
    throw new WardenError(
      "forbidden",
      `a run may not ${action}`,
      "ask the operator to do it, outside any run",
    );
  }

  /** Once, however many requests the command makes. */
  readonly warnOfSkew = (skew: HealthCheck): void => {
    if (!this.hasWarned) printWarning(skew.detail, skew.next_step);
    this.hasWarned = true;
  };

  connect(target: Target, patienceMs?: number): Client {
    return new Client(nodeTransport(target, patienceMs), "cli");
  }

  /** This process is part of one of this data directory's own runs. */
  private get isInRun(): boolean {
    return process.env.WARDEN_URL === SOCKET_SCHEME + this.dataDir.runSocket;
  }
}
