import type { Project, ProjectDetails } from "@warden/protocol";
import type { VetIssues } from "../../../repos/projects/intake.ts";
import type { Projects } from "../../../repos/projects/projects.ts";
import type { Repositories } from "../../../repos/workspaces/repositories.ts";
import { tryLabel } from "./connect.ts";

/** Adds or changes a project by `save`. If that sets its label, the reply says how many issues have it already. */
export async function saveProject(
  projects: Projects,
  repositories: Repositories,
  save: (vet: VetIssues) => Promise<Project>,
): Promise<ProjectDetails> {
  let labelled: number | undefined;
  const saved = await save(async (project, source, envs) => {
    const { variables, count } = await tryLabel(repositories, project, source, envs);
    labelled = count;
    return variables;
  });
  return { ...projects.detailsOf(saved), labelled_issues: labelled };
}
