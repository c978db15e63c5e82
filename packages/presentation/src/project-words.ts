import { formatDuration, isRepoUrl } from "@warden/base";
import type { Project } from "@warden/protocol";
import type { Field } from "./run-fields.ts";
import { usd } from "./run-words.ts";

export function projectFields(project: Project): Field[] {
  return [
    ["repository", project.repo],
    ["agent", project.agent],
    ["base", project.base],
    ["permissions", project.permissions],
    ["allow", project.allow.join("\n")],
    ["runtime", project.runtime],
    ["network", project.network],
    ["allow hosts", project.allow_hosts.join("\n")],
    ["timeout", project.timeout_ms === null ? null : formatDuration(project.timeout_ms)],
    ["variables", project.env_names.join("\n")],
    ["limits", limitsOf(project)],
    ["setup", project.setup],
    ["check", project.check],
    ["copy", project.copy.join("\n")],
    ["delivery", deliveryOf(project)],
    ["forge", project.forge],
    ["issue label", project.issues],
    ["trusted bots", project.trusted_bots.join("\n")],
  ];
}

export function limitsOf({ max_usd, max_usd_per_day, max_concurrent }: Project): string {
  return [
    max_usd && `${usd(max_usd)} a run`,
    max_usd_per_day && `${usd(max_usd_per_day)} a day`,
    max_concurrent && `${max_concurrent} at once`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function deliveryOf({ repo, push, pr, watch, land }: Project): string {
  if (pr) return watch ? "watched pull request" : "pull request";
  if (land) return "land";
  return (push ?? isRepoUrl(repo)) ? "push" : "branch";
}
