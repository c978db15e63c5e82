import type { Question } from "@warden/protocol";
import { type ReactNode, useMemo } from "react";
import type { Dashboard } from "../model/dashboard.ts";
import { questionIn } from "../model/layout.ts";
import type { Row } from "../model/rows.ts";
import { anchorOf, isReviewing, reviewOf, type Size, type State, viewOf, viewsOf } from "../model/state.ts";
import { type Line, span, spread } from "../text/line.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { Lines } from "../views/lines.tsx";
import { useWindow } from "../views/use-window.ts";
import { headingOf } from "./heading.ts";
import { tabsLine } from "./parts.ts";
import { Review } from "./review.tsx";
import { withComments } from "./review-rows.ts";
import { useContent } from "./use-content.ts";

interface Props {
  dashboard: Dashboard;
  state: State;
  row: Row;
  size: Size;
}

/** All about the selected row: a heading, one of its views, and what its run asks. */
export function Pane({ dashboard, state, row, size }: Props): ReactNode {
  const { columns } = size;
  const view = viewOf(state);
  const asked = questionLines(row.run?.question ?? null, size);
  const heading = headingOf(state, row, size);
  const rows = Math.max(0, size.rows - 1 - heading.length - asked.length);
  const read = useContent(dashboard.link.client, state, row);
  const comments = view === "diff" ? reviewOf(state)?.comments : undefined;
  const content = useMemo(() => (comments ? withComments(read, comments) : read), [read, comments]);
  const frame = (lines: Line[], position: string): Line[] =>
    [
      tabsLine(viewsOf(state), view, position, columns),
      ...heading,
      ...lines,
      ...Array<Line>(rows - lines.length).fill([]),
      ...asked,
    ].slice(0, size.rows);
  const common = { dashboard, size: { columns, rows }, frame };
  return isReviewing(state) ? (
    <Review {...common} diff={content} cursor={state.scroll} />
  ) : (
    <Scrolled {...common} state={state} content={content} />
  );
}

function Scrolled(
  props: Omit<Props, "row"> & { content: Paragraph[]; frame(lines: Line[], position: string): Line[] },
): ReactNode {
  const { dashboard, state, content, size, frame } = props;
  const { lines, hasMore } = useWindow(dashboard, state, content, size);
  const position =
    anchorOf(state) === "start" ? hasMore && "more ↓" : state.scroll > 0 && "paused; End follows";
  return <Lines lines={frame(lines, position || "")} columns={size.columns} />;
}

function questionLines(question: Question | null, size: Size): Line[] {
  if (!question) return [];
  const { lines, hasMore } = questionIn(size, question);
  const title = [span("─ ", "dim"), span("It asks ", "yellow", "bold")];
  const heading = spread(
    title,
    hasMore ? [span(" cut short; y shows all of it ", "yellow")] : [],
    size.columns,
    "─",
  );
  return [heading, ...lines.map((line) => [span(" "), ...line])];
}
