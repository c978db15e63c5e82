import type { Check } from "@warden/protocol";
import { digestOfFiles } from "@warden/run-folder";
import { progressOf } from "../runs/check-progress.ts";
import type { RunRecord } from "../runs/record.ts";

/** Ties a run's latest result to the commit that was just saved from `workspace`, if the check saw those very files. */
export async function settleCheck(run: RunRecord, workspace: string, head: string): Promise<Check | null> {
  const { stage, checked } = progressOf(run);
  if (!run.check || stage === "work") return run.check ?? null;
  // A pod's files have other times here. Nothing but the runner is left in the pod once the check has ended.
  const isInPod = checked !== null && checked.dir !== workspace;
  const isSame = isInPod || (await digestOfFiles(workspace).catch(() => null)) === checked?.digest;
  return isSame || run.check.status === "error"
    ? { ...run.check, commit: head }
    : { ...run.check, status: "error", exit_code: null, commit: head };
}
