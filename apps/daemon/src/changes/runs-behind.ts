import { hasBranch } from "../repos/workspaces/git-run.ts";
import type { RunRecord } from "../runs/record.ts";
import type { ChangeServices } from "./services.ts";

/** The runs of its change, or the run itself, and then those that the first of them follows up. The newest comes first. */
export async function runsBehind({ changes, fleet }: ChangeServices, named: RunRecord): Promise<RunRecord[]> {
  const line: RunRecord[] = hasBranch(named)
    ? (await changes.runsOf(await changes.of(named))).reverse()
    : [named];
  for (let id = line.at(-1)?.continued_from; id; id = line.at(-1)?.continued_from) {
    const run = await fleet.find(id);
    if (run === null) break;
    line.push(run);
  }
  return line;
}
