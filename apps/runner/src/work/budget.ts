import { roundUsd } from "@warden/protocol";
import type { Task } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { countForToday } from "./ceiling.ts";

/** Records what this attempt has cost so far, and stops it at its cap. */
export function recordCost(attempt: Attempt, usd: number | null): void {
  const { task, journal, supervisor } = attempt;
  const costUsd = usd === null ? null : roundUsd(usd);
  const overBudget = countForToday(attempt, costUsd);
  if (costUsd !== journal.status.costUsd) {
    journal.event("cost", { cost_usd: costUsd === null ? null : roundUsd(task.spentUsd + costUsd) });
    journal.update({ costUsd });
  }
  const failure = capFailure(task, costUsd) ?? overBudget;
  if (failure) supervisor.stop(failure);
}

export function capFailure({ limits: { maxUsd }, spentUsd }: Task, costUsd: number | null): Failure | null {
  if (maxUsd === null) return null;
  if (costUsd === null) {
    return {
      reason: "harness_error",
      detail:
        "the model has no known price, so its cap cannot be enforced: choose another model, or set no cap",
    };
  }
  if (costUsd < roundUsd(maxUsd)) return null;
  const [spent, cap] = [costUsd, maxUsd].map((usd) => roundUsd(spentUsd + usd));
  return { reason: "budget_exceeded", detail: `it has spent $${spent}, and its cap is $${cap}` };
}
