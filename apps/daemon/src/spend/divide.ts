import { roundUsd } from "@warden/base";
import type { Budget } from "@warden/protocol";
import type { DailyAllowance, SharedBudget } from "@warden/run-folder";

/** An agent run that is starting or running. */
export interface Spender {
  project: string | null;
  attemptDir: string;
  costUsd: number;
  /** It runs in a pod, where it neither sees the other runs nor is seen by them. */
  isRemote: boolean;
}

type Share = Pick<SharedBudget, "leftUsd" | "perDayUsd">;

/** Null if no budget is over it. `spenders` includes it. */
export function allowanceOf(
  spender: Spender,
  spenders: Spender[],
  budgets: Budget[],
  day: string,
): DailyAllowance | null {
  if (!budgets.some((budget) => drawsOn(spender, budget))) return null;
  const { leftUsd, perDayUsd } = shareOf(spender, spenders, budgets);
  return { day, untilUsd: roundUsd(spender.costUsd + leftUsd), perDayUsd: roundUsd(perDayUsd) };
}

/** What the runs on this machine have together of each budget, once the pods' shares are set aside. */
export function sharedBudgetsOf(spenders: Spender[], budgets: Budget[], day: string): SharedBudget[] {
  return budgets.flatMap((budget) => {
    const drawing = spenders.filter((spender) => drawsOn(spender, budget));
    const here = drawing.filter(({ isRemote }) => !isRemote);
    if (here.length === 0) return [];
    const reserved = drawing.filter(({ isRemote }) => isRemote).map((pod) => shareOf(pod, spenders, budgets));
    return {
      project: budget.project,
      maxUsd: budget.max_usd_per_day,
      day,
      leftUsd: roundUsd(reserved.reduce((usd, { leftUsd }) => usd - leftUsd, budget.left_usd)),
      perDayUsd: roundUsd(reserved.reduce((usd, { perDayUsd }) => usd - perDayUsd, budget.max_usd_per_day)),
      attempts: here.map(({ attemptDir, costUsd }) => ({ dir: attemptDir, countedUsd: costUsd })),
    };
  });
}

/** A pod gets an equal part of its tightest budget. A run on this machine may use all that the others leave. */
function shareOf(spender: Spender, spenders: Spender[], budgets: Budget[]): Share {
  const shares = budgets
    .filter((budget) => drawsOn(spender, budget))
    .map((budget) => {
      const parts = spender.isRemote ? spenders.filter((each) => drawsOn(each, budget)).length : 1;
      return { leftUsd: budget.left_usd / parts, perDayUsd: budget.max_usd_per_day / parts };
    });
  return {
    leftUsd: Math.min(...shares.map(({ leftUsd }) => leftUsd)),
    perDayUsd: Math.min(...shares.map(({ perDayUsd }) => perDayUsd)),
  };
}

function drawsOn(spender: Spender, { project }: Budget): boolean {
  return project === null || project === spender.project;
}
