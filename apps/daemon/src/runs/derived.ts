import type { Run, RunGit } from "@warden/protocol";
import type { RunRecord } from "./record.ts";

/** A branch's name ends in the id of its first run, which is also its change's. So no stored run needs to hold that. */
export function changeIdOf({ branch }: RunGit): string {
  return branch.slice(Math.max(branch.lastIndexOf("-"), branch.lastIndexOf("/")) + 1);
}

export function awaitsDependencies({ state, after, internal }: RunRecord): boolean {
  return state === "queued" && after !== undefined && internal.handovers === undefined;
}

/** It failed without starting, because of the runs that it comes after. */
export function wasHeldBack({ reason }: Pick<Run, "reason">): boolean {
  return reason === "dependency_failed" || reason === "dependency_conflict";
}

/** warden started it by itself on a change. Such a run spends from the cap of the last one that a person started. */
export function isAutomatic({ trigger }: Pick<Run, "trigger">): boolean {
  return trigger === "landing" || trigger === "watch";
}

/** Whether it may change nothing yet, since it has no approved plan. */
export function awaitsPlan({ internal: { plan } }: RunRecord): boolean {
  return plan !== undefined && plan.stage !== "approved";
}
