import type { Failure } from "../process/supervisor.ts";
import type { Spend } from "./spend.ts";

export function unpricedFailure({ unpricedModel }: Spend, limit: "its cap" | "a daily budget"): Failure {
  const model = unpricedModel ? `the model "${unpricedModel}"` : "the model";
  const remedy = "add it to `prices` in config.yaml, or choose another model";
  return {
    reason: "harness_error",
    detail: `${model} has no known price, so ${limit} cannot be enforced: ${remedy}`,
  };
}
