import { BEFORE_CHECK, type CheckProgress } from "@warden/run-folder";
import type { RunRecord } from "./record.ts";
import { amend } from "./transitions.ts";

export function progressOf({ internal }: RunRecord): CheckProgress {
  return internal.checkProgress ?? BEFORE_CHECK;
}

/** The run's `check` shows the latest result. It has no commit until the work is saved. */
export function withProgress(record: RunRecord, change: Partial<CheckProgress>): RunRecord {
  const { check } = record.internal;
  if (!check) return record;
  const checkProgress = { ...progressOf(record), ...change };
  const { result } = checkProgress;
  const shown = result && { check: { command: check.command, ...result, commit: null } };
  return amend(record, { ...shown, internal: { checkProgress } });
}

/** For a run whose attempt is over. A check that was cut off has not passed. */
export function withCheckCutOff(record: RunRecord): RunRecord {
  const { stage, round } = progressOf(record);
  if (stage !== "check") return record;
  return withProgress(record, { result: { status: "error", exit_code: null, rounds: round } });
}

/** Some of the run's work was lost, so its next attempt must not go straight to the check. */
export function withWorkLost(record: RunRecord): RunRecord {
  return withProgress(record, { stage: "work", checked: null });
}

/** What a running run's `detail` says of its check. */
export function describeProgress({ stage, round }: CheckProgress): string | null {
  if (stage === "check") return `running its check (round ${round})`;
  return stage === "work" && round > 1 ? `fixing what failed its check (round ${round - 1})` : null;
}
