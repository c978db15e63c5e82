import fs from "node:fs";
import { runFolder } from "@warden/run-folder";
import { type Secret, searchForSecrets } from "@warden/secrets";
import { diffOf } from "../../changes/diff.ts";
import type { ChangeServices } from "../../changes/services.ts";
import type { RunRecord } from "../../runs/record.ts";
import { addExposedSecrets } from "../../secrets/exposed-secrets.ts";
import { savedSecrets } from "../../secrets/known-secrets.ts";

/**
 * Before a run closes and its environment goes, notes which secrets its notification and its public page must leave out. Any
 * project may be made public later.
 */
export async function noteExposedSecrets(
  services: ChangeServices,
  publicProjects: string[],
  run: RunRecord,
): Promise<void> {
  const secrets = savedSecrets(services, run);
  if (secrets.length === 0) return;
  const exposed = await searchForSecrets([JSON.stringify(run)], secrets);
  if (run.project !== null) {
    // A search that fails has ruled nothing out. Only a page that is public now is worth keeping every secret for.
    const unsure = publicProjects.includes(run.project) ? secrets : [];
    for (const search of [searchLogs, searchDiff])
      exposed.push(...(await search(services, run, secrets).catch(() => unsure)));
  }
  await addExposedSecrets(services.dataDir, run, exposed);
}

async function searchLogs({ dataDir }: ChangeServices, run: RunRecord, secrets: Secret[]): Promise<Secret[]> {
  const { output, terminal, events } = runFolder(dataDir.runs, run.id);
  const found: Secret[] = [];
  for (const file of [output, terminal, events].filter((each) => fs.existsSync(each)))
    found.push(...(await searchForSecrets(fs.createReadStream(file), secrets)));
  return found;
}

async function searchDiff(services: ChangeServices, run: RunRecord, secrets: Secret[]): Promise<Secret[]> {
  if (!run.git || run.started_at === null) return [];
  // A run that has left its branch where it was has no diff, and git need not be asked.
  if (run.git.head === (run.internal.delivery?.earlierHead ?? run.git.base)) return [];
  const diff = await diffOf(services, run, { run: true }, async () => {});
  return "files" in diff ? [] : searchForSecrets(diff, secrets);
}
