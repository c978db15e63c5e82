import fs from "node:fs/promises";
import path from "node:path";
import { DAY_MS, isRepoUrl } from "@warden/base";
import { entriesOf } from "@warden/files";
import { removeIdleMirror } from "@warden/git";
import { credentialFileOf, mirrorOf } from "../../repos/workspaces/repositories.ts";
import type { Survey, Tally } from "./survey.ts";

const IDLE_MS = 30 * DAY_MS;

/** Counts the mirrors, and removes each that has lain unused for a month and holds nothing that its remote lacks. */
export async function tallyMirrors(survey: Survey): Promise<Tally> {
  const { dataDir, self } = survey;
  const urls = new Set(
    survey.fleet.all().flatMap(({ git }) => (git && isRepoUrl(git.repo) ? [git.repo] : [])),
  );
  const inUse = new Set([...urls].map((url) => mirrorOf(dataDir, url)));
  let total = 0;
  for (const name of await entriesOf(dataDir.mirrors)) {
    const dir = path.join(dataDir.mirrors, name);
    const mayGo = !inUse.has(dir) && survey.mayClean();
    if (mayGo && (await removeIdleMirror({ dir, env: self.env }, Date.now() - IDLE_MS))) {
      await fs.rm(credentialFileOf(dataDir, dir), { force: true });
    } else {
      total += 1;
    }
  }
  return { noun: ["mirror", "mirrors"], total, strays: [], nextStep: "" };
}
