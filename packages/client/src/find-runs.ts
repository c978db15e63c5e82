import { WardenError } from "@warden/base";
import { isClosed, type ListQuery, type ReplyOf, type Run } from "@warden/protocol";
import type { Client } from "./client.ts";

export interface RunList {
  runs: Run[];
  /** How many match, whatever the limit. */
  total: number;
}

// The daemon holds a whole page in memory, and a longer one is no faster.
const RUNS_PER_PAGE = 250;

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

/** The open runs, and then those that have ended since `since`, the latest first. It reads no further back than that. */
export async function listRunsSince(
  client: Client,
  { limit, state, ...query }: ListQuery,
  since: number,
): Promise<RunList> {
  const isOfClosed = state === "closed" || (state !== undefined && state !== "open" && isClosed(state));
  // Open first: a run that closes between the two requests is then seen twice, and never missed.
  const open = isOfClosed ? [] : (await listRuns(client, { ...query, state: state ?? "open" })).runs;
  const found = new Map(open.map((run) => [run.id, run]));
  const closed = { ...query, state: state ?? "closed", order: "ended", limit: RUNS_PER_PAGE } as const;
  let cursor: string | null | undefined = isOfClosed || state === undefined ? undefined : null;
  while (cursor !== null) {
    const page: ReplyOf<"listRuns"> = await client.call("listRuns", { query: { ...closed, cursor } });
    const recent = page.runs.filter(({ ended_at }) => Date.parse(ended_at ?? "") >= since);
    for (const run of recent) found.set(run.id, run);
    cursor = recent.length < page.runs.length ? null : page.next_cursor;
  }
  return { runs: [...found.values()].slice(0, limit), total: found.size };
}

/** The runs that have the tag, oldest first, less those that a later one of them retries or continues. */
export async function latestWithTag(client: Client, tag: string): Promise<Run[]> {
  const { runs } = await listRuns(client, { tag });
  if (runs.length === 0) {
    const what = `no run has the tag ${JSON.stringify(tag)}`;
    throw new WardenError("not_found", what, "see a run's tags with `warden show RUN`");
  }
  const replaced = new Set(runs.flatMap((run) => [run.retried_from, run.continued_from]));
  return runs.filter(({ id }) => !replaced.has(id)).reverse();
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
