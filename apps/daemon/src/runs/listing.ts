import { isClosed, type ListQuery } from "@warden/protocol";
import type { Page, RunQuery } from "@warden/store";
import { INDEX } from "./indexes.ts";
import type { RunRecord, RunStore } from "./record.ts";

export const DEFAULT_PAGE_SIZE = 100;

export function listRuns<Shown = RunRecord>(
  store: RunStore,
  query: Omit<ListQuery, "schedule"> & { scheduleId?: string },
  show?: (record: RunRecord) => Shown,
): Promise<Page<Shown>> {
  const {
    state,
    name,
    parent_id,
    scheduleId,
    project,
    tag,
    order,
    cursor,
    limit = DEFAULT_PAGE_SIZE,
  } = query;
  // The narrowest index comes first, since the store walks that one.
  const [by = INDEX.created, ...having] = [
    order === "ended" && INDEX.ended,
    name !== undefined && INDEX.name(name),
    parent_id !== undefined && INDEX.parent(parent_id),
    scheduleId !== undefined && INDEX.schedule(scheduleId),
    project !== undefined && INDEX.project(project),
    tag !== undefined && INDEX.tag(tag),
    state !== undefined && state !== "open" && state !== "closed" && INDEX.state(state),
  ].filter((index) => index !== false);
  return store.listRuns(
    {
      scope: scopeOf(state),
      by,
      having,
      order: "descending",
      cursor: cursor || undefined,
      limit,
    },
    show,
  );
}

function scopeOf(state: ListQuery["state"]): RunQuery["scope"] {
  if (state === undefined) return "all";
  if (state === "open" || state === "closed") return state;
  return isClosed(state) ? "closed" : "open";
}
