import { searchChangesFor, searchFor } from "@warden/presentation";
import { inboxRows, isAtRest, type Row, runRows, tipOf } from "./rows.ts";
import { isPage, type State, viewOf } from "./state.ts";

/**
 * Works out all that follows from a change to the state. The selection goes to the row of the run `expected` once that is
 * listed, and otherwise stays on its own. If that has left the list, it goes to the row that took its place.
 */
export function nextState(before: State, changes: Partial<State>, expected: string | null): State {
  const next = { ...before, ...changes };
  const rows = rowsFor(before, next);
  const place = before.selected && next.filter === before.filter ? before.rows.indexOf(before.selected) : 0;
  const selected =
    rows.find(({ run }) => run?.id === expected) ??
    sameRow(rows, next.selected) ??
    rows[place] ??
    rows.at(-1) ??
    null;
  const head = tipOf(selected);
  const isSameRow = selected?.key === before.selected?.key;
  const after = {
    ...next,
    rows,
    selected,
    firstSeenHead: head && ((isSameRow && next.firstSeenHead) || head),
  };
  return {
    ...after,
    scroll: textOf(after) === textOf(before) ? next.scroll : 0,
    pageScroll: isPage(after.mode) && after.mode.kind === before.mode.kind ? next.pageScroll : 0,
  };
}

function rowsFor(before: State, { listing, filter, live, liveChanges }: State): Row[] {
  const isSame =
    live.fleet === before.live.fleet &&
    liveChanges === before.liveChanges &&
    filter === before.filter &&
    listing === before.listing;
  if (isSame) return before.rows;
  const shown = listing === before.listing && filter === before.filter ? before.rows : [];
  const rows = (listing === "inbox" ? inboxRows : runRows)(
    live.fleet?.runs ?? [],
    liveChanges.changes,
    shown,
  );
  if (filter === "") return rows;
  const [isRunFound, isChangeFound] = [searchFor(filter), searchChangesFor(filter)];
  return rows.filter(
    ({ run, change }) => (run && isRunFound(run)) || (listing === "inbox" && change && isChangeFound(change)),
  );
}

/** The two lists have different keys, so the row is also looked for by its run and by its change. */
function sameRow(rows: Row[], row: Row | null): Row | undefined {
  if (!row) return undefined;
  return (
    rows.find(({ run }) => run !== null && run.id === row.run?.id) ??
    rows.find(({ key }) => key === row.key || key === row.run?.change_id)
  );
}

/** Names the text that the scroll position belongs to. */
function textOf(state: State): string {
  const { selected } = state;
  return [selected?.key, selected && isAtRest(selected) && selected.change.head, viewOf(state)].join();
}
