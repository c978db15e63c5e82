import type { Check } from "@warden/protocol";
import type { RunRecord } from "../runs/record.ts";

/** The latest result that a change's runs have for `head`. A result for any other commit does not count. */
export function checkOf(runs: RunRecord[], head: string | null): Check | null {
  if (head === null) return null;
  return runs.findLast(({ check }) => check?.commit === head)?.check ?? null;
}

/** The result that speaks against `head`. A failure does so too if the run was stopped while it was fixing that. */
export function findUnpassed(runs: RunRecord[], head: string | null): Check | null {
  const check =
    checkOf(runs, head) ??
    runs.findLast(({ check, internal }) => check && internal.delivery?.saved?.head === head)?.check;
  return check && check.status !== "passed" ? check : null;
}
