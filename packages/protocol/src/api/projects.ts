import * as z from "zod";
import { Change } from "../schemas/change.ts";
import { Label, Path } from "../schemas/fields.ts";
import { NewProject, Project, ProjectChange, ProjectDetails } from "../schemas/project.ts";

export const PROJECT_ROUTES = {
  listProjects: {
    summary: "The projects",
    permission: "read",
    reply: z.object({ projects: z.array(Project) }),
  },
  addProject: {
    summary: "Register a repository",
    permission: "write",
    body: NewProject,
    status: 201,
    reply: ProjectDetails,
  },
  getProject: { summary: "One project, by name", permission: "read", reply: ProjectDetails },
  setProject: {
    summary: "Change a project",
    permission: "write",
    body: ProjectChange,
    reply: ProjectDetails,
  },
  removeProject: { summary: "Forget a project that is not in use", permission: "write", reply: Project },
  findRemote: {
    summary: "Whether a new run's branch could be pushed and proposed; no remote is asked",
    // It looks at any path that the daemon can read, as a dispatch does.
    permission: "write",
    query: z.strictObject({
      project: Label.optional(),
      repo: Path.optional().describe("In place of `project`: an absolute path, or a URL."),
    }),
    reply: z.object({ remote: Change.shape.remote.describe("Null if it has nowhere to be pushed to.") }),
  },
} as const;
