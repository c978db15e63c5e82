import { isRepoUrl, type Project, usd } from "@warden/protocol";
import { renderFields } from "../terminal/fields.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<Project>[] = [
  { title: "NAME", text: ({ name }) => name },
  { title: "REPOSITORY", text: ({ repo }) => repo, minWidth: 20 },
  { title: "AGENT", text: ({ agent }) => agent ?? "", priority: 2 },
  { title: "BASE", text: ({ base }) => base ?? "", priority: 1 },
  { title: "LIMITS", text: limitsOf, priority: 4 },
  { title: "DELIVERY", text: deliveryOf, priority: 3 },
];

export function projectTable(projects: Project[]): Promise<string> {
  return renderTable(COLUMNS, projects);
}

export function projectDetails(project: Project): string {
  return renderFields([
    ["project", project.name],
    ["repository", project.repo],
    ["agent", project.agent],
    ["base", project.base],
    ["permissions", project.permissions],
    ["allow", project.allow.join("\n")],
    ["limits", limitsOf(project)],
    ["setup", project.setup],
    ["copy", project.copy.join("\n")],
    ["delivery", deliveryOf(project)],
    ["forge", project.forge],
  ]);
}

function limitsOf({ max_usd, max_usd_per_day, max_concurrent }: Project): string {
  return [
    max_usd && `${usd(max_usd)} a run`,
    max_usd_per_day && `${usd(max_usd_per_day)} a day`,
    max_concurrent && `${max_concurrent} at once`,
  ]
    .filter(Boolean)
    .join(", ");
}

function deliveryOf({ repo, push, pr }: Project): string {
  if (pr) return "pull request";
  return (push ?? isRepoUrl(repo)) ? "push" : "branch";
}
