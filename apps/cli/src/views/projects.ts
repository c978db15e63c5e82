import { countOf } from "@warden/base";
import { deliveryOf, limitsOf, projectFields } from "@warden/presentation";
import type { Project, ProjectDetails } from "@warden/protocol";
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

export function projectDetails(project: ProjectDetails): string {
  const { labelled_issues: count, skipped_issues: skipped, paused_watches: paused = [] } = project;
  return renderFields([
    ["project", project.name],
    ...projectFields(project),
    ["labelled", count !== undefined && describeLabelled(count)],
    ["skipped", skipped.map(({ number, reason }) => `issue #${number}: ${reason}`).join("\n")],
    [
      "paused",
      paused
        .map((id) => `the watch of ${id} has no token now; \`warden watch ${id}\` gives it yours`)
        .join("\n"),
    ],
  ]);
}

function describeLabelled(count: number): string {
  const already = `${countOf(count, "open issue")} already ${count === 1 ? "has" : "have"} the label`;
  return count === 0 ? already : `${already}; each gets a run now, unless it has had one or is not trusted`;
}
