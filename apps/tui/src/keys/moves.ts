import type { Dashboard } from "../model/dashboard.ts";
import { layoutOf } from "../model/layout.ts";
import { anchorOf, isPage, subjectOf, viewOf, viewsOf, withView } from "../model/state.ts";

type Move = (dashboard: Dashboard) => void;

export const FAR = Number.MAX_SAFE_INTEGER;

/** With the list out of sight, the same keys move the text. */
export function moveBy(step: number): Move {
  return (dashboard) => {
    const { rows, selected, isZoomed, mode } = dashboard.state;
    if (isZoomed || isPage(mode)) return scrollBy(dashboard, step);
    const at = (selected ? rows.indexOf(selected) : 0) + step;
    dashboard.set({ selected: rows[Math.max(0, Math.min(rows.length - 1, at))] ?? null });
  };
}

export function turnPages(pages: number): Move {
  return (dashboard) => {
    const { body, pane } = layoutOf(dashboard.state);
    scrollBy(dashboard, pages * Math.max(1, isPage(dashboard.state.mode) ? body.rows - 2 : pane.rows - 5));
  };
}

export function turnView(step: number): Move {
  return (dashboard) => {
    const { state } = dashboard;
    const views = viewsOf(state);
    dashboard.set(
      withView(state, views.at((views.indexOf(viewOf(state)) + step) % views.length) ?? "output"),
    );
  };
}

export function toggleDiff(dashboard: Dashboard): void {
  const { state } = dashboard;
  const other = subjectOf(state) === "change" ? "details" : "output";
  dashboard.set(withView(state, viewOf(state) === "diff" ? other : "diff"));
}

export function selectNextWaiting(dashboard: Dashboard): void {
  const { rows, selected } = dashboard.state;
  const waiting = rows.filter(({ group }) => group === "waiting");
  dashboard.set({
    selected: waiting[(waiting.findIndex(({ key }) => key === selected?.key) + 1) % waiting.length],
  });
}

function scrollBy(dashboard: Dashboard, rows: number): void {
  const { state } = dashboard;
  const which = isPage(state.mode) ? "pageScroll" : "scroll";
  const scroll = state[which] + (anchorOf(state) === "start" ? rows : -rows);
  dashboard.set({ [which]: Math.max(0, Math.min(scroll, FAR)) });
}
