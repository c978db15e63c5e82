import type { CoreKeeper } from "../../core/keeper.ts";
import type { Handlers } from "../handler.ts";

type Names = "listProjects" | "addProject" | "getProject" | "setProject" | "removeProject";

export function projectHandlers(keeper: CoreKeeper): Handlers<Names> {
  return {
    listProjects: () => ({ projects: keeper.core.projects.all() }),
    addProject: ({ body }) => keeper.core.projects.add(body),
    getProject: ({ id }) => keeper.core.projects.require(id),
    setProject: ({ id, body }) => keeper.core.projects.set(id, body),
    removeProject({ id }) {
      keeper.core.schedules.refuseIfAnyNames(id);
      return keeper.core.projects.remove(id);
    },
  };
}
