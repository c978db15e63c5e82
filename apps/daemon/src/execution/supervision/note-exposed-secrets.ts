import fs from "node:fs";
import { runFolder } from "@warden/run-folder";
import { type Secret, searchForSecrets } from "@warden/secrets";
import type { Settings } from "@warden/settings";
import { diffOf } from "../../changes/diff.ts";
import type { DeliveryParts } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";
import { addExposedSecrets } from "../../secrets/exposed-secrets.ts";
import { savedSecrets } from "../../secrets/known-secrets.ts";

/** Before a run closes and its environment goes, notes which secrets its notification and its public page must leave out. */
export async function noteExposedSecrets(
  parts: DeliveryParts & { settings: Settings },
  run: RunRecord,
): Promise<void> {
  const secrets = savedSecrets(parts, run);
  if (secrets.length === 0) return;
  const isPublic = run.project !== null && parts.settings.web.public_projects.includes(run.project);
  const exposed = await searchForSecrets([JSON.stringify(run)], secrets);
  // A search that fails has ruled nothing out.
  if (isPublic) exposed.push(...(await searchPublicFiles(parts, run, secrets).catch(() => secrets)));
  await addExposedSecrets(parts.dataDir, run, exposed);
}

async function searchPublicFiles(parts: DeliveryParts, run: RunRecord, secrets: Secret[]): Promise<Secret[]> {
  const { output, terminal, events } = runFolder(parts.dataDir.runs, run.id);
  const found: Secret[] = [];
  for (const file of [output, terminal, events].filter((each) => fs.existsSync(each)))
    found.push(...(await searchForSecrets(fs.createReadStream(file), secrets)));
  const diff = run.git && run.started_at !== null && (await diffOf(parts, run, {}));
  if (diff && !("files" in diff)) found.push(...(await searchForSecrets(diff, secrets)));
  return found;
}
