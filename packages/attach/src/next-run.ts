import { countOf } from "@warden/base";
import type { Client } from "@warden/client";
import { inboxOf } from "@warden/presentation";
import { LIMITS, type Run } from "@warden/protocol";

/**
 * The interactive run that needs its user most, or else why there is none. `visited` has the runs that were seen in this
 * round, so that the key goes round them all and not back and forth between two.
 */
export async function findNextRun(client: Client, current: Run, visited: Set<string>): Promise<Run | string> {
  const { runs } = await client.call("listRuns", { query: { state: "running", limit: LIMITS.pageSize } });
  const waiting = inboxOf(runs, []).flatMap(({ run }) => (run && run.id !== current.id ? run : []));
  const terminals = waiting.filter(({ interactive }) => interactive);
  if (terminals.every(({ id }) => visited.has(id))) visited.clear();
  visited.add(current.id);
  const next = terminals.find(({ id }) => !visited.has(id));
  if (next) return next;
  return waiting.length === 0
    ? "no other run needs you"
    : `no other terminal needs you, but see \`warden ls\` for ${countOf(waiting.length, "question")}`;
}
