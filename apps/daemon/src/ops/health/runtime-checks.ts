import type { HealthCheck } from "@warden/protocol";
import type { Runtimes } from "../../admission/runtimes.ts";
import { fail, ok, warn } from "../check.ts";

export function runtimeChecks(runtimes: Runtimes): HealthCheck[] {
  return runtimes.reports().map(({ name, isDefault, finding }) => {
    if (typeof finding === "string") return ok(name, finding);
    return (isDefault ? fail : warn)(name, finding.message, finding.nextStep);
  });
}
