import type { OutputFault, RunnerStatus } from "@warden/run-folder";
import type { AttemptStatus } from "@warden/runtimes";

/** One look at an attempt that is starting or running. */
export interface Observation {
  attemptStatus: AttemptStatus;
  /** Null for a plain command; a null `status` until the runner has written one. */
  runner: { status: RunnerStatus | null } | null;
  outputBytes: number;
  /**
   * A fault that the log's copier has noted, or a failed sync has shown. A runner reports its own faults in its
   * outcome.
   */
  outputFault: OutputFault | null;
  /** Launches of this attempt that this daemon has seen accepted. */
  launches: { count: number; lastAt: number };
}

export interface Context {
  now: Date;
  bootId: string;
  maxLogBytes: number;
}

export type Gone = Extract<AttemptStatus, { kind: "gone" }>;
