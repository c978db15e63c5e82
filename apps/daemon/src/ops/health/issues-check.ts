import { countOf } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import type { Polled } from "../../automation/issues/load.ts";
import { ok, warn } from "../check.ts";

/** There is no such check while no issue is polled for. */
export function issuesChecks(polled: Polled[]): HealthCheck[] {
  if (polled.length === 0) return [];
  const [first, ...others] = polled.filter(({ failure }) => failure !== null);
  if (!first?.failure) return [ok("issues", describeQuiet(polled))];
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

/** A skipped issue is no warning, since a stranger can cause one. */
function describeQuiet(polled: Polled[]): string {
  const projects = polled.filter((each) => "project" in each);
  const skips = projects
    .filter(({ skipped }) => skipped > 0)
    .map(
      ({ project, skipped }) =>
        `; ${countOf(skipped, "issue")} skipped, as \`warden project show ${project}\` explains`,
    );
  return `${countOf(projects.length, "label")} and ${countOf(polled.length - projects.length, "run")} followed${skips.join("")}`;
}
