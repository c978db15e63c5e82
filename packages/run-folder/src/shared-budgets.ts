import { parseJson } from "@warden/base";
import { readIfPresent, removeIfPresent, replaceFile } from "@warden/files";

/**
 * A daily budget as the daemon last saw it. It stays true however old it is: no attempt starts before it is listed, and
 * what each has spent since is in its runner's status.
 */
export interface SharedBudget {
  /** Null for the fleet's. */
  project: string | null;
  maxUsd: number;
  /** The UTC day on which it was worked out. */
  day: string;
  /** On that day: what was left for the runs on this machine, after the pods' shares. */
  leftUsd: number;
  /** The same for each later day. */
  perDayUsd: number;
  /** The attempts on this machine that draw on it, each with the cost of its run that `leftUsd` allows for already. */
  attempts: { dir: string; countedUsd: number }[];
}

export function writeSharedBudgets(file: string, budgets: SharedBudget[]): void {
  if (budgets.length > 0) replaceFile(file, JSON.stringify(budgets));
  else removeIfPresent(file);
}

export function readSharedBudgets(file: string): SharedBudget[] {
  return (parseJson(readIfPresent(file) ?? "") as SharedBudget[] | undefined) ?? [];
}

/** Why a run was stopped, in the same words whether the daemon or its runner noticed first. */
export function describeSpentBudget(project: string | null, maxUsd: number): string {
  const owner = project === null ? "the fleet" : `the project "${project}"`;
  return `${owner} has spent its daily budget of $${maxUsd}`;
}
