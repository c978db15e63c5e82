import type { HealthCheck } from "@warden/protocol";
import type { NewNotification } from "./ledger.ts";

/**
 * The checks that have begun or ceased to fail. While `isUnsure`, a check that warns or is absent may only be unknown,
 * so nothing but `ok` ends a failure.
 */
export function checkChanges(
  checks: HealthCheck[],
  failedBefore: string[],
  isUnsure: boolean,
): { notifications: NewNotification[]; failingChecks: string[] } {
  const failing = new Set(
    failedBefore.filter((name) => isUnsure || checks.some((check) => check.name === name)),
  );
  const notifications: NewNotification[] = [];
  for (const check of checks) {
    const { name, status, detail, next_step } = check;
    if (status === "fail" && !failing.has(name)) {
      failing.add(name);
      const advice = next_step ? `; next step: ${next_step}` : "";
      notifications.push({
        event: "check_failed",
        text: `check "${name}" fails: ${detail}${advice}`,
        data: check,
        secrets: [],
      });
    } else if ((status === "ok" || (status === "warn" && !isUnsure)) && failing.delete(name)) {
      const how = status === "ok" ? "has recovered" : "no longer fails, but warns";
      notifications.push({
        event: "check_recovered",
        text: `check "${name}" ${how}: ${detail}`,
        data: check,
        secrets: [],
      });
    }
  }
  return { notifications, failingChecks: [...failing] };
}
