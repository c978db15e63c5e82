import type { Project } from "@warden/protocol";
import type { Schedules } from "../automation/schedules/schedules.ts";
import type { Projects } from "../repos/projects/projects.ts";
import { forgetCredentials } from "../repos/workspaces/forget-credentials.ts";
import type { WorkspaceServices } from "../repos/workspaces/git-run.ts";

/** Forgets a project and its repository's credentials, unless a schedule or an open run still uses the project. */
export async function removeProject(
  projects: Projects,
  schedules: Schedules,
  delivery: WorkspaceServices,
  name: string,
): Promise<Project> {
  schedules.refuseIfAnyNames(name);
  const removed = await projects.remove(name);
  await forgetCredentials(delivery, removed.repo);
  return removed;
}
