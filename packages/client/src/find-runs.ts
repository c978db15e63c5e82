import { WardenError } from "@warden/base";
import type { ListQuery, Run } from "@warden/protocol";
import type { Client } from "./client.ts";

export interface RunList {
  runs: Run[];
  /** How many match, whatever the limit. */
  total: number;
}

// The daemon holds a whole page in memory, and a longer one is no faster.
const RUNS_PER_PAGE = 500;

/** Goes through as many pages as `limit` takes; without one, all of them. */
export async function listRuns(client: Client, { limit = Infinity, ...query }: ListQuery): Promise<RunList> {
  const runs: Run[] = [];
  for (let cursor: string | undefined; ; ) {
    const pageSize = Math.min(limit - runs.length, RUNS_PER_PAGE);
    const page = await client.call("listRuns", { query: { ...query, limit: pageSize, cursor } });
    runs.push(...page.runs);
    if (page.next_cursor === null || runs.length >= limit)
      return { runs, total: Math.max(page.total, runs.length) };
    cursor = page.next_cursor;
  }
}

/** By id, name or id prefix. */
export async function findRun(client: Client, reference: string): Promise<Run> {
  // A URL's path cannot hold these.
  if (!["", ".", ".."].includes(reference)) return client.call("getRun", { id: reference });
  const [run] = reference === "" ? [] : (await listRuns(client, { name: reference, limit: 1 })).runs;
  if (run) return run;
  throw new WardenError(
    "not_found",
    `no run is named "${reference}"`,
    "list the runs with `warden ls --all`",
  );
}
