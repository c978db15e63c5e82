import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunStore } from "../../runs/record.ts";
import { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { SavedEnvironments } from "../../secrets/saved-environments.ts";
import { type ProjectRecord, Projects, secretIdsOf, UNSET } from "./projects.ts";

export async function loadProjects(
  { dataDir, self, store, fleet }: { dataDir: DataDir; self: DaemonUser; store: RunStore; fleet: Fleet },
  requireAgent: (name: string) => unknown,
): Promise<Projects> {
  const documents = await NamedDocuments.load(
    store.documents<ProjectRecord>("projects"),
    "project",
    withDefaults,
  );
  const secrets = new SavedEnvironments(path.join(dataDir.secrets, "projects"));
  await secrets.removeAllBut((id) => documents.all().some((record) => secretIdsOf(record).includes(id)));
  return new Projects(self, documents, secrets, fleet, requireAgent);
}

/** A project that was stored before a setting existed has that setting's default. */
function withDefaults(record: ProjectRecord): ProjectRecord {
  return { ...record, project: { ...UNSET, ...record.project } };
}
