import { distinct, type Secret } from "@warden/secrets";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { knownSecrets } from "../secrets/known-secrets.ts";
import type { ChangeServices } from "./services.ts";

/** Those of these runs, of whoever asks, and of the daemon. */
export async function secretsOf(
  services: Pick<ChangeServices, "dataDir" | "environments" | "repositories">,
  runs: GitRun[],
  access: Access,
): Promise<Secret[]> {
  const others = services.repositories.tokenSources(access);
  return distinct((await Promise.all(runs.map((run) => knownSecrets(services, run, others)))).flat());
}
