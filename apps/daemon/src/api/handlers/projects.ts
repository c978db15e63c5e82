import type { Schedules } from "../../automation/schedules/schedules.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import { forgetCredentials } from "../../repos/workspaces/forget-credentials.ts";
import type { DeliveryParts } from "../../repos/workspaces/git-run.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Handlers } from "../http/handler.ts";

type Names = "listProjects" | "addProject" | "getProject" | "setProject" | "removeProject";

interface ProjectServices {
  projects: Projects;
  schedules: Schedules;
  delivery: DeliveryParts;
}

export function projectHandlers(gate: StoreGate<ProjectServices>): Handlers<Names> {
  return {
    listProjects: () => ({ projects: gate.services.projects.all() }),
    addProject: ({ body }) => gate.services.projects.add(body),
    getProject: ({ id }) => gate.services.projects.require(id),
    setProject: ({ id, body }) => gate.services.projects.set(id, body),
    async removeProject({ id }) {
      const { schedules, projects, delivery } = gate.services;
      schedules.refuseIfAnyNames(id);
      const removed = await projects.remove(id);
      await forgetCredentials(delivery, removed.repo);
      return removed;
    },
  };
}
