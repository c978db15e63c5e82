import { saveProject } from "../../automation/issues/labels/save-project.ts";
import type { Schedules } from "../../automation/schedules/schedules.ts";
import { removeProject } from "../../ops/remove-project.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import type { WorkspaceServices } from "../../repos/workspaces/git-run.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Handlers } from "../http/handler.ts";

type Names = "listProjects" | "addProject" | "getProject" | "setProject" | "removeProject";

interface ProjectServices {
  projects: Projects;
  schedules: Schedules;
  delivery: WorkspaceServices;
}

export function projectHandlers(gate: StoreGate<ProjectServices>): Handlers<Names> {
  return {
    listProjects: () => ({ projects: gate.services.projects.all() }),
    addProject({ body }) {
      const { projects, delivery } = gate.services;
      return saveProject(projects, delivery.repositories, (vet) => projects.add(body, vet));
    },
    getProject: ({ id }) => gate.services.projects.detailsOf(gate.services.projects.require(id)),
    setProject({ id, body }) {
      const { projects, delivery } = gate.services;
      return saveProject(projects, delivery.repositories, (vet) => projects.set(id, body, vet));
    },
    removeProject({ id }) {
      const { projects, schedules, delivery } = gate.services;
      return removeProject(projects, schedules, delivery, id);
    },
  };
}
