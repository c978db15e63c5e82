import type { RawPath } from "@warden/files";
import type { Check } from "@warden/protocol";
import { type AttemptFolder, isAsChecked } from "@warden/run-folder";
import { progressOf } from "../runs/check-progress.ts";
import type { RunRecord } from "../runs/record.ts";

interface Saved {
  workspace: string;
  head: string;
  /** The files and folders that `head` leaves out. */
  uncommitted: RawPath[];
}

/** Ties a run's latest result to the commit that was just saved from `workspace`, if the check saw those very files. */
export async function settleCheck(
  run: RunRecord,
  folder: AttemptFolder,
  { workspace, head, uncommitted }: Saved,
): Promise<Check | null> {
  const { stage, checked } = progressOf(run);
  if (!run.check || stage === "work") return run.check ?? null;
  // A pod's files have other times here. Nothing but the runner is left in the pod once the check has ended.
  const isInPod = checked !== null && checked.dir !== workspace;
  const isSame =
    isInPod ||
    (checked !== null &&
      (await isAsChecked(folder, workspace, checked.digest, uncommitted).catch(() => false)));
  return isSame || run.check.status === "error"
    ? { ...run.check, commit: head }
    : { ...run.check, status: "error", exit_code: null, commit: head };
}
