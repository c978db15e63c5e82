import type { Task } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";

/** Records what this attempt has cost so far, and stops it at its cap. */
export function recordCost({ task, journal, supervisor }: Attempt, usd: number | null): void {
  const costUsd = usd === null ? null : rounded(usd);
  if (costUsd !== journal.status.costUsd) {
    journal.event("cost", { cost_usd: costUsd === null ? null : rounded(task.spentUsd + costUsd) });
    journal.update({ costUsd });
  }
  const failure = capFailure(task, costUsd);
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
  if (costUsd < rounded(maxUsd)) return null;
  const [spent, cap] = [costUsd, maxUsd].map((usd) => rounded(spentUsd + usd));
  return { reason: "budget_exceeded", detail: `it has spent $${spent}, and its cap is $${cap}` };
}

// Sums of prices pick up binary noise, which must not decide whether a cap is reached.
function rounded(usd: number): number {
  return Number(usd.toFixed(9));
}
