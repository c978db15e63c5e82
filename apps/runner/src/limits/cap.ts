import { roundUsd } from "@warden/base";
import { readLent } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { countForToday } from "./allowance.ts";

/** Records what the harness's process has cost so far, and stops the attempt at its cap. */
export function recordCost(attempt: Attempt, usd: number | null): void {
  const { task, journal, supervisor, earlierRoundsUsd = 0 } = attempt;
  const costUsd = usd === null ? null : roundUsd(earlierRoundsUsd + usd);
  const overBudget = countForToday(attempt, costUsd);
  if (costUsd !== journal.status.costUsd) {
    journal.event("cost", { cost_usd: costUsd === null ? null : roundUsd(task.spentUsd + costUsd) });
    journal.update({ costUsd });
  }
  const failure = capFailure(attempt, costUsd) ?? overBudget;
  if (failure) supervisor.stop(failure);
}

export function capFailure({ task, folder }: Attempt, costUsd: number | null): Failure | null {
  const { spentUsd } = task;
  const { maxUsd } = task.limits;
  if (maxUsd === null) return null;
  if (costUsd === null) {
    return {
      reason: "harness_error",
      detail:
        "the model has no known price, so its cap cannot be enforced: choose another model, or set no cap",
    };
  }
  const lentUsd = readLent(folder);
  if (costUsd < roundUsd(maxUsd - lentUsd)) return null;
  const [spent, cap] = [costUsd, maxUsd].map((usd) => roundUsd(spentUsd + usd));
  const lent = lentUsd > 0 ? `, its children hold $${lentUsd}` : "";
  return { reason: "budget_exceeded", detail: `it has spent $${spent}${lent}, and its cap is $${cap}` };
}
