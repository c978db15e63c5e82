import type { GitRun } from "../repos/workspaces/git-run.ts";
import { isAutomatic } from "../runs/derived.ts";

/** The last run that a person started. Its options hold for the runs that warden starts on the change. */
export function lastAskedFor(runs: GitRun[]): GitRun | undefined {
  return runs.findLast((run) => !isAutomatic(run));
}

/** Those runs spend from the cap of the last agent that a person started. Null if that had none. */
export function leftOfCap(runs: GitRun[]): number | null {
  const asked = lastAskedFor(runs.filter(({ command }) => command === null));
  if (!asked || asked.max_usd === null) return null;
  return runs
    .slice(runs.indexOf(asked))
    .reduce((left, { cost_usd }) => left - (cost_usd ?? 0), asked.max_usd);
}
