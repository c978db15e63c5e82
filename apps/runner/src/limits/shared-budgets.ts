import { roundUsd } from "@warden/base";
import {
  attemptFolderAt,
  describeSpentBudget,
  peekStatus,
  type RunnerStatus,
  readSharedBudgets,
} from "@warden/run-folder";
import type { Failure } from "../process/supervisor.ts";
import type { Spender } from "./spender.ts";

type CostByDay = RunnerStatus["costByDay"];

/**
 * Tells whether the runs on this machine have together spent a budget that is over this one. Each figure is written by
 * a runner, outside any sandbox, and only ever rises.
 */
export function sharedBudgetFailure({ task, folder, journal }: Spender, today: string): Failure | null {
  const budgets = task.budgetsFile === undefined ? [] : readSharedBudgets(task.budgetsFile);
  // Its own latest cost is not on disk yet.
  const costsOf = (dir: string): CostByDay =>
    dir === folder.dir ? journal.status.costByDay : readCosts(dir);
  const spent = budgets.find(({ day, leftUsd, perDayUsd, attempts }) => {
    if (!attempts.some(({ dir }) => dir === folder.dir)) return false;
    const since = attempts.reduce(
      (sum, { dir, countedUsd }) => sum + uncounted(costsOf(dir), countedUsd, today),
      0,
    );
    return roundUsd(since) >= (today > day ? perDayUsd : leftUsd);
  });
  return spent
    ? { reason: "budget_exceeded", detail: describeSpentBudget(spent.project, spent.maxUsd) }
    : null;
}

/** What an attempt has spent today beyond what the daemon had counted. */
function uncounted(costByDay: CostByDay = {}, countedUsd: number, today: string): number {
  const earlier = Object.entries(costByDay).flatMap(([day, usd]) => (day < today ? [usd] : []));
  return Math.max(0, (costByDay[today] ?? 0) - Math.max(countedUsd, ...earlier));
}

function readCosts(attemptDir: string): CostByDay {
  try {
    return peekStatus(attemptFolderAt(attemptDir)).costByDay;
  } catch {
    // Another run's damaged folder must not end this run. The next reply looks again.
    return undefined;
  }
}
