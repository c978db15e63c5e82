import { LIMITS } from "@warden/protocol";
import type { RunQuery } from "@warden/store";
import type { RunRecord, RunStore } from "./record.ts";

/** Every match, oldest first, a page at a time. */
export async function* allRuns(
  store: RunStore,
  query: Omit<RunQuery, "order" | "limit">,
): AsyncGenerator<RunRecord> {
  let { cursor } = query;
  do {
    const page = await store.listRuns({ ...query, order: "ascending", limit: LIMITS.pageSize, cursor });
    for (const { value } of page.entries) yield value;
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}
