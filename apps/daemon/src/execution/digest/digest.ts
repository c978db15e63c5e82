import { Redactor } from "@warden/secrets";
import { runsBehind } from "../../changes/runs-behind.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { ownAccess } from "../../repos/workspaces/git-run.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { RunRecord } from "../../runs/record.ts";
import { knownSecrets } from "../../secrets/known-secrets.ts";
import { readBranch } from "./read-branch.ts";
import { readReport } from "./read-report.ts";
import { RUNS_SHOWN, writeDigest } from "./write-digest.ts";

/** What an agent with no conversation is told of the work before it. Undefined if there was none. */
export async function digestFor(
  services: ChangeServices,
  reader: RunReader,
  run: RunRecord,
): Promise<string | undefined> {
  if (run.command !== null) return undefined;
  const behind = run.continued_from === null ? [] : await runsBehind(services, run);
  const earlier = behind.filter(({ id }) => id !== run.id).reverse();
  if (run.internal.takenOver && run.started_at !== null) earlier.push(run);
  if (earlier.length === 0) return undefined;

  // The first run has the task, and the latest ones say where the work stands.
  const shown = earlier.filter((_, index) => index === 0 || index > earlier.length - RUNS_SHOWN);
  const others = services.repositories.tokenSources(ownAccess(services, run));
  const [reports, branch, secrets] = await Promise.all([
    Promise.all(shown.map((each) => readReport(reader, each))),
    readBranch(services, run),
    Promise.all([run, ...shown].map((each) => knownSecrets(services, each, others))),
  ]);
  // Secrets are taken out before anything is cut, which could leave a part of one.
  const facts = { reports, branch, runsLeftOut: earlier.length - shown.length };
  return writeDigest(new Redactor(secrets.flat()).data(facts));
}
