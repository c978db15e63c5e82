import path from "node:path";
import type { Host } from "../core/host.ts";
import { Shelf } from "../core/shelf.ts";
import { SavedEnvironments } from "../dispatch/saved-environments.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { RunStore } from "../fleet/record.ts";
import { type ProjectRecord, Projects } from "./projects.ts";

export async function loadProjects(host: Host, store: RunStore, fleet: Fleet): Promise<Projects> {
  const shelf = await Shelf.load(store.documents<ProjectRecord>("projects"), "project");
  const secrets = new SavedEnvironments(path.join(host.dataDir.secrets, "projects"));
  await secrets.removeAllBut((id) => shelf.all().some(({ secretId }) => secretId === id));
  return new Projects({ agents: host.agents, self: host.self, shelf, secrets, fleet });
}
