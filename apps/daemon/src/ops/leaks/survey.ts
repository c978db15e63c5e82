import type { DataDir } from "@warden/base/data-dir";
import type { ProcessTable } from "@warden/processes";
import type { Settings } from "@warden/settings";
import type { Pane, Tmux } from "@warden/tmux";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { Visits } from "../../execution/visits/visits.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import type { Archivist } from "../archive/archivist.ts";

/** Where things may be left behind, and the means to look there. */
export interface Machine {
  dataDir: DataDir;
  settings: Settings;
  self: DaemonUser;
  table: ProcessTable;
  tmux: Tmux;
  runtimes: Runtimes;
}

/** One count of what exists against the records. */
export interface Survey extends Machine {
  fleet: Fleet;
  archivist: Archivist;
  visits: Pick<Visits, "holds">;
  panes: Pane[];
  /** Call this before each removal: the store may have degraded, or a scan failed, since the count began. */
  mayClean(): boolean;
}

export interface Tally {
  noun: [one: string, many: string];
  total: number;
  /** What no open run accounts for, and was not removed. */
  strays: string[];
  /** What to do about them. */
  nextStep: string;
}
