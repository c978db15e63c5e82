import { countOf } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import type { Polled } from "../../automation/issues/load.ts";
import { ok, warn } from "../check.ts";

/** There is no such check while no issue is polled for. */
export function issuesChecks(polled: Polled[]): HealthCheck[] {
  if (polled.length === 0) return [];
  const [first, ...others] = polled.filter(({ failure }) => failure !== null);
  if (!first?.failure) {
    const labels = polled.filter((each) => "project" in each).length;
    return [
      ok("issues", `${countOf(labels, "label")} and ${countOf(polled.length - labels, "run")} followed`),
    ];
  }
  const { message, nextStep } = first.failure;
  const more = others.length > 0 ? `; and ${others.length} more` : "";
  if ("runId" in first)
    return [warn("issues", `issue #${first.number} of run ${first.runId}: ${message}${more}`, nextStep)];
  const renew = `; \`warden project set ${first.project} --issues LABEL\` gives it your present token`;
  return [
    warn(
      "issues",
      `project "${first.project}": ${message}${more}`,
      nextStep + (/token/i.test(nextStep) ? renew : ""),
    ),
  ];
}
