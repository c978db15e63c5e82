import path from "node:path";
import type { Host } from "../core/host.ts";
import { SavedEnvironments } from "../dispatch/saved-environments.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { RunStore } from "../fleet/record.ts";
import { NamedDocuments } from "../store/named-documents.ts";
import { type ProjectRecord, Projects } from "./projects.ts";

export async function loadProjects(host: Host, store: RunStore, fleet: Fleet): Promise<Projects> {
  const documents = await NamedDocuments.load(store.documents<ProjectRecord>("projects"), "project");
  const secrets = new SavedEnvironments(path.join(host.dataDir.secrets, "projects"));
  await secrets.removeAllBut((id) => documents.all().some(({ secretId }) => secretId === id));
  return new Projects({ agents: host.agents, self: host.self, documents, secrets, fleet });
}
