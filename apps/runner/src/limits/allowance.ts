import { dayOf, roundUsd } from "@warden/base";
import { readRevisedAllowance } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { sharedBudgetFailure } from "./shared-budgets.ts";

/** Notes on which day the attempt's cost was reached, and tells whether a daily budget forbids more. */
export function countForToday(attempt: Attempt, costUsd: number | null): Failure | null {
  const { task, folder, journal } = attempt;
  const revised = readRevisedAllowance(folder);
  const allowance = revised === undefined ? task.limits.ceiling : revised;
  if (costUsd === null) {
    const detail = "the model has no known price, so a daily budget cannot be enforced: choose another model";
    return allowance ? { reason: "harness_error", detail } : null;
  }
  const today = dayOf(Date.now());
  const total = roundUsd(task.spentUsd + costUsd);
  const costByDay = journal.status.costByDay ?? {};
  if (total > Math.max(task.spentUsd, ...Object.values(costByDay))) {
    journal.update({ costByDay: { ...costByDay, [today]: total } });
  }
  if (!allowance) return null;
  const shared = sharedBudgetFailure(attempt, today);
  if (shared) return shared;

  const earlier = Object.entries(costByDay).flatMap(([day, usd]) => (day < today ? [usd] : []));
  const highest =
    today > allowance.day ? Math.max(task.spentUsd, ...earlier) + allowance.perDayUsd : allowance.untilUsd;
  if (total < roundUsd(highest)) return null;
  return {
    reason: "budget_exceeded",
    detail: `at $${total}, it has spent what the day's budget left to it`,
  };
}
