import type { CoreKeeper } from "../../core/keeper.ts";
import { forgetCredentials } from "../../workspaces/forget-credentials.ts";
import type { Handlers } from "../handler.ts";

type Names = "listProjects" | "addProject" | "getProject" | "setProject" | "removeProject";

export function projectHandlers(keeper: CoreKeeper): Handlers<Names> {
  return {
    listProjects: () => ({ projects: keeper.core.projects.all() }),
    addProject: ({ body }) => keeper.core.projects.add(body),
    getProject: ({ id }) => keeper.core.projects.require(id),
    setProject: ({ id, body }) => keeper.core.projects.set(id, body),
    async removeProject({ id }) {
      const { schedules, projects, delivery } = keeper.core;
      schedules.refuseIfAnyNames(id);
      const removed = await projects.remove(id);
      await forgetCredentials(delivery, removed.repo);
      return removed;
    },
  };
}
