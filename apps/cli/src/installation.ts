import type { Client } from "@warden/client";
import type { Caller, DaemonInfo, DaemonOptions, WardenError } from "@warden/protocol";

/** Where warden's other programs are. The launcher knows; the command line itself imports none of them. */
export interface Installation {
  launcher: string;
  runner: string;
  deputy: string;
  offline: string;
  verifier: string;
  /** The folder of the built cockpit. */
  cockpit: string;
  loadMcp(): Promise<{
    serveMcp(
      options: { client: Client; caller(): Caller | undefined },
      onFailure: (error: WardenError) => void,
    ): void;
  }>;
  loadDaemon(): Promise<{ daemonMain(options: DaemonOptions): Promise<DaemonInfo> }>;
}
