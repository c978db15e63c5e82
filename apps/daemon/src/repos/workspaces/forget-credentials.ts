import fs from "node:fs/promises";
import path from "node:path";
import { isRepoUrl } from "@warden/base";
import { entriesOf, readIfPresent } from "@warden/files";
import { repositoryKey } from "../projects/repository-key.ts";
import type { DeliveryParts } from "./git-run.ts";
import { credentialFileOf, mirrorOf } from "./repositories.ts";

/** Deletes the credentials that runs brought for any spelling of a URL, except those that an open run needs. */
export async function forgetCredentials({ dataDir, fleet }: DeliveryParts, url: string): Promise<void> {
  if (!isRepoUrl(url) || url.startsWith("file:")) return;
  const key = await repositoryKey(url, {});
  for (const name of await entriesOf(dataDir.mirrors)) {
    const mirror = path.join(dataDir.mirrors, name);
    const file = credentialFileOf(dataDir, mirror);
    const source = readIfPresent(file);
    if (source === null || (await repositoryKey(source, {})) !== key) continue;
    const isNeeded = fleet
      .all()
      .some(
        ({ git, internal }) =>
          git && internal.delivery?.hasCredential && mirrorOf(dataDir, git.repo) === mirror,
      );
    if (!isNeeded) await fs.rm(file, { force: true });
  }
}
