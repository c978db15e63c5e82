import { cancelLanding, landChanges, listLandings } from "../../changes/landing/request.ts";
import type { ChangeServices } from "../../changes/services.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";

interface LandingServices extends RunViews {
  delivery: ChangeServices;
  projects: Projects;
}

export function landingHandlers(
  gate: StoreGate<LandingServices>,
): Handlers<"land" | "listLandings" | "cancelLanding"> {
  return {
    async land({ body, actor }) {
      const { delivery, projects, resolve } = gate.services;
      const named = await Promise.all((body.runs ?? []).map(resolve));
      return { landings: await landChanges(delivery, projects, named, body, actor) };
    },
    listLandings: async () => ({ landings: await listLandings(gate.services.delivery) }),
    async cancelLanding({ id }) {
      const { delivery, resolve } = gate.services;
      return cancelLanding(delivery, await resolve(id));
    },
  };
}
