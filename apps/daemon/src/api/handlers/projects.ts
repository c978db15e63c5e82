import { previewRemote } from "../../admission/planning/preview-remote.ts";
import { pauseWatches } from "../../automation/issues/labels/pause-watches.ts";
import { saveProject } from "../../automation/issues/labels/save-project.ts";
import type { Schedules } from "../../automation/schedules/schedules.ts";
import type { ChangeServices } from "../../changes/services.ts";
import type { Controls } from "../../execution/supervision/controls.ts";
import { removeProject } from "../../ops/remove-project.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Handlers } from "../http/handler.ts";

type Names = "listProjects" | "addProject" | "getProject" | "setProject" | "removeProject" | "findRemote";

interface ProjectServices {
  projects: Projects;
  schedules: Schedules;
  delivery: ChangeServices;
  controls: Controls;
}

export function projectHandlers(gate: StoreGate<ProjectServices>, home: string): Handlers<Names> {
  return {
    listProjects: () => ({ projects: gate.services.projects.all() }),
    addProject({ body }) {
      const { projects, delivery } = gate.services;
      return saveProject(projects, delivery.repositories, (vet) => projects.add(body, vet));
    },
    getProject: ({ id }) => gate.services.projects.detailsOf(gate.services.projects.require(id)),
    async setProject({ id, body }) {
      const { projects, delivery, controls } = gate.services;
      const losesToken = body.issues === null && projects.intakeOf(id) !== null;
      const saved = await saveProject(projects, delivery.repositories, (vet) => projects.set(id, body, vet));
      return losesToken ? { ...saved, paused_watches: await pauseWatches(delivery, controls, id) } : saved;
    },
    async findRemote({ query }) {
      const { projects, delivery } = gate.services;
      return { remote: await previewRemote(projects, delivery.repositories, query, home) };
    },
    removeProject({ id }) {
      const { projects, schedules, delivery } = gate.services;
      return removeProject(projects, schedules, delivery, id);
    },
  };
}
