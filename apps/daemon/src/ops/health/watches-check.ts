import { countOf } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import type { Poller } from "../../automation/watching/poller.ts";
import { ok, warn } from "../check.ts";

/** There is no such check while nothing is watched. */
export function watchesChecks(watched: ReturnType<Poller["watched"]>): HealthCheck[] {
  if (watched.length === 0) return [];
  const failing = watched.filter(({ trouble }) => trouble !== null);
  const [first] = failing;
  if (!first?.trouble) return [ok("watches", `${countOf(watched.length, "pull request")} watched`)];
  const { change, trouble } = first;
  const detail = `${countOf(failing.length, "pull request")} cannot be followed; ${change.pr.url}: ${trouble.message}`;
  return [
    warn(
      "watches",
      detail,
      `${trouble.nextStep}; \`warden watch ${change.id}\` gives its watch your present token`,
    ),
  ];
}
