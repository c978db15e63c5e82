import { needsOperator } from "@warden/presentation";
import type { Dashboard } from "../model/dashboard.ts";
import { layoutOf } from "../model/layout.ts";
import { anchorOf, VIEWS } from "../model/state.ts";

type Move = (dashboard: Dashboard) => void;

/** With the list out of sight, the same keys move the text. */
export function moveBy(rows: number): Move {
  return (dashboard) => {
    const { listing, runs, selected, changes, selectedChange, isZoomed, mode } = dashboard.state;
    if (isZoomed || (mode.kind !== "list" && mode.kind !== "filter")) return scrollBy(dashboard, rows);
    if (listing === "runs") dashboard.set({ selected: rowAway(runs, selected, rows) });
    else dashboard.set({ selectedChange: rowAway(changes, selectedChange, rows) });
  };
}

export function turnPages(pages: number): Move {
  return (dashboard) => scrollBy(dashboard, pages * Math.max(1, layoutOf(dashboard.state).pane.rows - 4));
}

export function turnView(step: number): Move {
  return (dashboard) =>
    dashboard.set({ view: VIEWS.at((VIEWS.indexOf(dashboard.state.view) + step) % VIEWS.length) });
}

export function selectNextInNeed(dashboard: Dashboard): void {
  const { runs, selected } = dashboard.state;
  const inNeed = runs.filter(needsOperator);
  dashboard.set({
    selected: inNeed[(inNeed.findIndex((run) => run.id === selected?.id) + 1) % inNeed.length],
  });
}

function rowAway<Row>(rows: Row[], from: Row | null, step: number): Row | null {
  return rows[Math.max(0, Math.min(rows.length - 1, (from ? rows.indexOf(from) : 0) + step))] ?? null;
}

function scrollBy(dashboard: Dashboard, rows: number): void {
  const { state } = dashboard;
  const scroll = state.scroll + (anchorOf(state) === "start" ? rows : -rows);
  dashboard.set({ scroll: Math.max(0, Math.min(scroll, Number.MAX_SAFE_INTEGER)) });
}
