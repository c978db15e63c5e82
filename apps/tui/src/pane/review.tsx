import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import type { Dashboard } from "../model/dashboard.ts";
import type { Size } from "../model/state.ts";
import { type Line, span } from "../text/line.ts";
import { Lines } from "../views/lines.tsx";
import type { DiffLine } from "./parse-patch.ts";
import { reviewRowsOf } from "./review-rows.ts";

interface Props {
  dashboard: Dashboard;
  diff: DiffLine[];
  cursor: number;
  size: Size;
  /** Puts the pane's own rows around those of the diff. */
  frame(lines: Line[], position: string): Line[];
}

const MARGIN = 3;

/** A zoomed diff, which moves only as far as keeps the cursor in view. */
export function Review({ dashboard, diff, cursor, size, frame }: Props): ReactNode {
  const { columns, rows: height } = size;
  const rows = useMemo(() => reviewRowsOf(diff, columns - 2), [diff, columns]);
  const at = Math.max(0, Math.min(cursor, rows.length - 1));
  useLayoutEffect(() => {
    dashboard.reviewRows = rows;
    // A diff that is still being read has no rows, and the cursor must keep its place until it has.
    if (at !== cursor && rows.length > 0) dashboard.set({ scroll: at });
  });
  const top = useRef(0);
  const margin = Math.min(MARGIN, (height - 1) >> 1);
  const wanted = Math.max(at + margin - height + 1, Math.min(top.current, at - margin));
  top.current = Math.max(0, Math.min(wanted, rows.length - height));
  const lines = rows
    .slice(top.current, top.current + height)
    .map(
      ({ line }, row): Line =>
        top.current + row === at
          ? [span("▸", "inverse"), ...line.map(({ text }) => span(text, "inverse"))]
          : [span(" "), ...line],
    );
  const more = top.current + height < rows.length ? "more ↓" : "";
  const path = rows[at]?.place?.path;
  return (
    <Lines lines={frame(lines, [path?.slice(-30), more].filter(Boolean).join("  "))} columns={columns} />
  );
}
