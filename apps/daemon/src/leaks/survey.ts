import type { Pane } from "@warden/tmux";
import type { Archivist } from "../archive/archivist.ts";
import type { Host } from "../core/host.ts";
import type { Fleet } from "../fleet/fleet.ts";

/** One count of what exists against the records. */
export interface Survey {
  host: Host;
  fleet: Fleet;
  archivist: Archivist;
  panes: Pane[];
  /** Asked before each removal: the store may have degraded, or sight failed, since the count began. */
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
