import type { ErrorBody } from "@warden/base";

export interface StepResult {
  name: string;
  status: "passed" | "failed" | "skipped";
  /** What was seen. */
  detail: string;
  duration_ms: number;
}

/** From the command to the drill's own process. */
export type DrillRequest = { start: { tmux: string } } | { stop: true };

/** From the drill's own process, which exits once it has cleaned up. */
export type DrillMessage =
  { folder: string } | { progress: string } | { result: StepResult } | { error: ErrorBody };

export const CLEAN_UP = "clean up";
