import { deliveryOf, limitsOf, projectFields } from "@warden/presentation";
import type { Project } from "@warden/protocol";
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
  return renderFields([["project", project.name], ...projectFields(project)]);
}
