import { byNeed } from "@warden/presentation";
import type { Change, ComparedChange } from "@warden/protocol";
import type { Client } from "./client.ts";
import { findRun } from "./find-runs.ts";

export interface ChangeFilter {
  all?: boolean;
  project?: string;
  tag?: string;
  since?: string;
}

/** Every page, with those that need someone first. */
export async function listChanges(
  client: Client,
  filter: ChangeFilter = {},
  signal?: AbortSignal,
): Promise<Change[]> {
  const changes = new Map<string, Change>();
  let cursor: string | undefined;
  do {
    const page = await client.call("listChanges", { query: { ...filter, cursor }, signal });
    for (const change of page.changes) changes.set(change.id, change);
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined);
  return [...changes.values()].sort(byNeed);
}

/** The route takes ids, since a name may hold the comma that separates them. */
export async function compareChanges(
  client: Client,
  { runs = [], tag }: { runs?: string[]; tag?: string },
): Promise<ComparedChange[]> {
  const found = await Promise.all(runs.map((reference) => findRun(client, reference)));
  const query = { runs: found.map(({ id }) => id).join() || undefined, tag };
  return (await client.call("compareChanges", { query })).changes;
}
