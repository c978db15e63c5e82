import { roundUsd } from "@warden/base";
import { readLent } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { countForToday } from "./allowance.ts";
import type { Spender } from "./spender.ts";
import { unpricedFailure } from "./unpriced.ts";

/** Records what the attempt has cost so far, and stops it at its cap. */
export function recordCost(attempt: Attempt): void {
  const { task, journal, supervisor, spend } = attempt;
  const costUsd = spend.usd;
  const overBudget = countForToday(attempt, costUsd);
  if (costUsd !== journal.status.costUsd) {
    journal.event("cost", { cost_usd: costUsd === null ? null : roundUsd(task.spentUsd + costUsd) });
    journal.update({ costUsd });
  }
  const failure = capFailure(attempt) ?? overBudget;
  if (failure) supervisor.stop(failure);
}

export function capFailure({ task, folder, spend }: Spender): Failure | null {
  const costUsd = spend.usd;
  const { spentUsd } = task;
  const { maxUsd } = task.limits;
  if (maxUsd === null) return null;
  if (costUsd === null) return unpricedFailure(spend, "its cap");
  const lentUsd = readLent(folder);
  if (costUsd < roundUsd(maxUsd - lentUsd)) return null;
  const [spent, cap] = [costUsd, maxUsd].map((usd) => roundUsd(spentUsd + usd));
  const lent = lentUsd > 0 ? `, its children hold $${lentUsd}` : "";
  return { reason: "budget_exceeded", detail: `it has spent $${spent}${lent}, and its cap is $${cap}` };
}
