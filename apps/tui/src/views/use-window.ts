import { useLayoutEffect } from "react";
import type { Dashboard } from "../model/dashboard.ts";
import { anchorOf, isPage, type Size, type State } from "../model/state.ts";
import { type Line, span } from "../text/line.ts";
import { type Paragraph, windowOn } from "../text/paragraph.ts";

/** The rows that the scroll position shows, with a margin. A position past the end of the text is pulled back. */
export function useWindow(
  dashboard: Dashboard,
  state: State,
  paragraphs: Paragraph[],
  size: Size,
): { lines: Line[]; hasMore: boolean } {
  const which = isPage(state.mode) ? "pageScroll" : "scroll";
  const { lines, scroll, hasMore } = windowOn(paragraphs, {
    width: size.columns - 2,
    height: Math.max(0, size.rows),
    anchor: anchorOf(state),
    scroll: state[which],
  });
  useLayoutEffect(() => {
    if (scroll !== state[which] && paragraphs.length > 0) dashboard.set({ [which]: scroll });
  });
  return { lines: lines.map((line) => [span(" "), ...line]), hasMore };
}
