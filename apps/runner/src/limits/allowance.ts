import { dayOf, roundUsd } from "@warden/base";
import { type DailyAllowance, readRevisedAllowance } from "@warden/run-folder";
import type { Failure } from "../process/supervisor.ts";
import { sharedBudgetFailure } from "./shared-budgets.ts";
import type { Spender } from "./spender.ts";
import { unpricedFailure } from "./unpriced.ts";

/** Notes on which day the attempt's cost was reached, and tells whether a daily budget forbids more. */
export function countForToday(attempt: Spender, costUsd: number | null): Failure | null {
  const { task, journal } = attempt;
  const allowance = allowanceOf(attempt);
  if (costUsd === null) return allowance ? unpricedFailure(attempt.spend, "a daily budget") : null;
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

/** Null if no daily budget is over it. */
export function allowanceOf({ task, folder }: Spender): DailyAllowance | null {
  const revised = readRevisedAllowance(folder);
  return revised === undefined ? (task.limits.ceiling ?? null) : revised;
}
