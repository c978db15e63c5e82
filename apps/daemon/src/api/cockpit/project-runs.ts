import { badInput, parseJson } from "@warden/base";
import type { ListQuery, Run } from "@warden/protocol";
import { check } from "@warden/protocol/schemas/explain-issue";
import type { Entry, Page } from "@warden/store";
import * as z from "zod";
import { INDEX } from "../../runs/indexes.ts";
import { DEFAULT_PAGE_SIZE, listRuns } from "../../runs/listing.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";

/** Each project's own cursor: "" at its start, and null past its end. */
const Cursors = z.array(z.string().nullable());

/** Merges the projects' listings. No other run is read, so no page, count or cursor can tell of one. */
export async function listProjectRuns(
  store: RunStore,
  all: string[],
  query: ListQuery,
  view: (record: RunRecord) => Run,
): Promise<Page<Run>> {
  if (query.schedule !== undefined) throw badInput("schedules are not public", "log in to list their runs");
  const projects = all.filter((project) => (query.project ?? project) === project);
  const cursors = query.cursor ? decode(query.cursor, projects.length) : projects.map(() => "");
  const limit = query.limit ?? DEFAULT_PAGE_SIZE;
  const index = query.order === "ended" ? INDEX.ended : INDEX.created;
  const placeOf = ({ keys, id }: Entry<Run>): string => `${keys[index]}\0${id}`;
  const merge = (pages: Page<Run>[]): Entry<Run>[] =>
    pages.flatMap(({ entries }) => entries).sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));

  async function read(which: number, count: number): Promise<Page<Run>> {
    const cursor = cursors[which] ?? null;
    const size = cursor === null ? 0 : count;
    const page = await listRuns(
      store,
      {
        ...query,
        project: projects[which],
        cursor: cursor ?? "",
        limit: size,
      },
      view,
    );
    return size === 0 ? { ...page, nextCursor: cursor } : page;
  }

  const offered = await Promise.all(projects.map((_, which) => read(which, limit)));
  const newest = new Set(merge(offered).slice(0, limit));
  // Only the store can make a cursor, so a page that is partly used is asked for again, shorter.
  const pages = await Promise.all(
    offered.map((page, which) => {
      const used = page.entries.filter((entry) => newest.has(entry)).length;
      return used === page.entries.length ? page : read(which, used);
    }),
  );
  const next = pages.map(({ nextCursor }) => nextCursor);
  const hasMore = limit > 0 && next.some((cursor) => cursor !== null);
  return {
    entries: merge(pages),
    total: pages.reduce((sum, { total }) => sum + total, 0),
    nextCursor: hasMore ? Buffer.from(JSON.stringify(next)).toString("base64url") : null,
  };
}

function decode(cursor: string, count: number): (string | null)[] {
  const checked = check(Cursors.length(count), parseJson(Buffer.from(cursor, "base64url").toString()));
  if (checked.ok) return checked.value;
  throw badInput("this cursor belongs to no such listing", "leave it out to start from the first page");
}
