import type { WardenError } from "@warden/base";
import type { HealthReport, Run, SpendReport } from "@warden/protocol";

/** `blind`: the daemon answers and cannot see its processes, so a run may have ended unnoticed. */
export type Connection = "connecting" | "live" | "blind" | "degraded" | "unreachable" | "unauthorised";

/** Always complete: every open run, and the latest closed. */
export interface FleetView {
  /** The open runs by urgency, then the closed, the last to end first. A run that has not changed is the same object. */
  runs: Run[];
  counts: FleetCounts;
}

export interface FleetCounts {
  /** Asking a question, at the end of its turn, or interrupted. */
  needOperator: number;
  /** Starting, running or finishing, and in need of no one. */
  active: number;
  queued: number;
  /** Of all time, listed or not. */
  closed: number;
}

export interface FleetState {
  connection: Connection;
  /** Why it is degraded, unreachable or unauthorised. */
  problem: WardenError | null;
  /** Null until one has been read, which is not the same as no runs. */
  fleet: FleetView | null;
  /** When `fleet` was last known to be true, in epoch milliseconds. Null while it still is. */
  staleSince: number | null;
  health: HealthReport | null;
  /** With today's, and the daily budgets. Null while it is not known. */
  spend: SpendReport | null;
}
