import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { allowanceOf } from "./allowance.ts";

/** For an agent that only the gateway can count, once it has shown a model's work. Null unless that evaded a limit. */
export function uncountedFailure(attempt: Attempt): Failure | null {
  const isCapped = attempt.task.limits.maxUsd !== null;
  if (attempt.spend.traffic.hasBeenAnswered || !(isCapped || allowanceOf(attempt))) return null;
  const limit = isCapped ? "its cap" : "a daily budget";
  return {
    reason: "harness_error",
    detail: `the agent's requests did not go through the gateway, so ${limit} cannot be enforced: have it take its provider's address from the environment, or limit it with --timeout alone`,
  };
}
