import { isPlaceholder } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { GATEWAY_VARIABLE, SECRETS_VARIABLE } from "@warden/run-folder";
import { distinct, type Secret, secretsInEnvironment } from "@warden/secrets";
import type { RunRecord } from "../runs/record.ts";
import { copiedSecrets, knownSecrets, type SecretSources } from "./known-secrets.ts";

/**
 * Saves the secrets that an attempt starts with, since the files that they are in may change while it works. Gives its
 * environment `env`, to which it adds for an agent the secrets that the runner is to keep out of the transcript.
 */
export async function withAttemptSecrets(
  sources: SecretSources,
  run: RunRecord,
  env: Environment,
  others: Environment[],
): Promise<Environment> {
  // A command outside any repository has no transcript, no copied files and no public page.
  if (run.command && !run.git && run.project === null) return env;
  const { [GATEWAY_VARIABLE]: _plan, ...ofWork } = env;
  const own = secretsInEnvironment(ofWork).filter(({ value }) => !isPlaceholder(value));
  const known = distinct([...own, ...(await knownSecrets(sources, run, others))]);
  sources.environments.saveSecrets(run.id, known);
  if (run.command) return env;
  const secrets = run.runtime === "kubernetes" ? await givenToPod(run, known) : known;
  return { ...env, [SECRETS_VARIABLE]: JSON.stringify(secrets) };
}

/** On a cluster the runner is inside the sandbox, so it is told no secret that the work does not have anyway. */
async function givenToPod(run: RunRecord, known: Secret[]): Promise<Secret[]> {
  const told = [run.prompt, run.internal.instructions, run.internal.delivery?.setup].join("\n");
  return [...known.filter(({ value }) => told.includes(value)), ...(await copiedSecrets(run))];
}
