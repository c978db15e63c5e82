import type { WardenError } from "@warden/base";
import type { Client } from "@warden/client";
import type { Caller, DaemonInfo } from "@warden/protocol";
import type { DaemonRequest } from "@warden/settings";

/** Where warden's other programs are. The launcher knows; the command line itself imports none of them. */
export interface Installation {
  launcher: string;
  /** The package's folder. */
  root: string;
  offline: string;
  loadMcp(): Promise<{
    serveMcp(
      options: { client: Client; caller(): Caller | undefined },
      onFailure: (error: WardenError) => void,
    ): void;
  }>;
  loadDaemon(): Promise<{ launchDaemon(root: string, request: DaemonRequest): Promise<DaemonInfo> }>;
}
