import type { AttemptFolder, RunnerStatus, Task } from "@warden/run-folder";
import type { Spend } from "./spend.ts";

type Costs = Pick<RunnerStatus, "costByDay">;

/** The part of an attempt by which its cap and its daily budgets are judged. A pod's gateway has no more than this. */
export interface Spender {
  folder: AttemptFolder;
  task: Task;
  spend: Spend;
  journal: { readonly status: Costs; update(change: Costs): void };
}
