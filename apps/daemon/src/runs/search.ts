import { searchFor } from "@warden/presentation";
import type { ListQuery, ReplyOf, Run } from "@warden/protocol";
import type { Page } from "@warden/store";
import { DEFAULT_PAGE_SIZE } from "./listing.ts";

export type Lister = (query: ListQuery) => Promise<Page<Run>>;

const RUNS_READ_AT_ONCE = 250;
const RUNS_SEARCHED_FOR_A_PAGE = 2000;

/** No index holds words, so a search reads a bounded number of runs, and its cursor goes on from there. */
export async function pageOfRuns(
  list: Lister,
  { search, ...query }: ListQuery,
): Promise<ReplyOf<"listRuns">> {
  async function read(part: ListQuery): Promise<ReplyOf<"listRuns">> {
    const { entries, total, nextCursor } = await list({ ...query, ...part });
    return { runs: entries.map(({ value }) => value), total, next_cursor: nextCursor };
  }
  if (search === undefined) return read({});

  const matches = searchFor(search);
  const wanted = Math.max(1, query.limit ?? DEFAULT_PAGE_SIZE);
  const runs: Run[] = [];
  let searched = 0;
  let { cursor } = query;
  do {
    let page = await read({ cursor, limit: RUNS_READ_AT_ONCE });
    const surplus = page.runs.filter(matches)[wanted - runs.length];
    // Only the store can make a cursor, so it is asked for a page that ends there.
    if (surplus) page = await read({ cursor, limit: page.runs.indexOf(surplus) });
    runs.push(...page.runs.filter(matches));
    searched += page.runs.length;
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined && runs.length < wanted && searched < RUNS_SEARCHED_FOR_A_PAGE);
  return { runs, total: runs.length, next_cursor: cursor ?? null, searched };
}
