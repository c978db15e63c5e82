import type { Notifier } from "@warden/notify";
import type { ProcessTable } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import type { DataDir } from "@warden/protocol/data-dir";
import type { Settings } from "@warden/protocol/settings";
import type { Tmux } from "@warden/tmux";
import type { Logger } from "pino";
import type { RunTokens } from "../access/run-tokens.ts";
import type { Agents } from "../dispatch/agents.ts";
import type { Runtimes } from "../runtimes/registry.ts";

/** The parts that need no store. */
export interface Host {
  dataDir: DataDir;
  settings: Settings;
  agents: Agents;
  log: Logger;
  notifier: Notifier;
  table: ProcessTable;
  tmux: Tmux;
  runtimes: Runtimes;
  /** Labels what this daemon makes in an engine or a cluster. */
  installation: string;
  runTokens: RunTokens;
  /** As the daemon found them when it started. */
  self: { home: string; env: Environment; umask: number };
}
