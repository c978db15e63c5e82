import * as z from "zod";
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
} as const;
