import { Client, findTarget, nodeTransport, Offline, type Target } from "@warden/client";
import { type DataDir, locateDataDir } from "@warden/protocol/data-dir";
import type { Installation } from "./installation.ts";

/** What a command works with. Nothing is looked up until it is asked for, which is after the options are parsed. */
export class Context {
  constructor(
    readonly installation: Installation,
    /** As typed, with any `--`. */
    readonly argv: string[],
    private readonly dataDirFlag: () => string | undefined,
  ) {}

  get dataDir(): DataDir {
    return locateDataDir(this.dataDirFlag());
  }

  /** `--data-dir` wins over WARDEN_URL, as a flag does over any variable. */
  get target(): Target {
    return findTarget(this.dataDir, this.dataDirFlag() === undefined ? process.env : {});
  }

  get client(): Client {
    return this.connect(this.target);
  }

  get offline(): Offline {
    return new Offline(this.installation.offline, this.dataDir);
  }

  connect(target: Target, patienceMs?: number): Client {
    return new Client(nodeTransport(target, patienceMs), "cli");
  }
}
