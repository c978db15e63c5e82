import { byNeed } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { Client } from "./client.ts";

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
