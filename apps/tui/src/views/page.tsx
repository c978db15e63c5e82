import { labelOf } from "@warden/presentation";
import { type ReactNode, useLayoutEffect } from "react";
import type { Dashboard } from "../model/dashboard.ts";
import { questionParagraphs } from "../model/layout.ts";
import type { Size, State } from "../model/state.ts";
import { span, spread } from "../text/line.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { comparison } from "./comparison.ts";
import { help } from "./help.ts";
import { Lines } from "./lines.tsx";
import { useWindow } from "./use-window.ts";

interface Props {
  dashboard: Dashboard;
  state: State;
  size: Size;
}

/** Covers the list and the pane: the help, a question in full, or a comparison. */
export function Page({ dashboard, state, size }: Props): ReactNode {
  const { mode } = state;
  const [title, paragraphs] = contentOf(state, size);
  const { lines, hasMore } = useWindow(dashboard, state, paragraphs, { ...size, rows: size.rows - 1 });
  useLayoutEffect(() => {
    if (mode.kind === "question" && !mode.isRead && !hasMore)
      dashboard.set({ mode: { ...mode, isRead: true } });
  });
  const heading = spread(
    [span("─ ", "dim"), span(`${title} `, "bold")],
    hasMore ? [span(" more ↓ ", "yellow")] : [],
    size.columns,
    "─",
  );
  return <Lines lines={[heading, ...lines]} {...size} />;
}

function contentOf({ mode }: State, size: Size): [title: string, paragraphs: Paragraph[]] {
  if (mode.kind === "question") return [`${labelOf(mode.run)} asks`, questionParagraphs(mode.question)];
  return mode.kind === "compare" ? ["Compare", comparison(mode, size)] : ["Keys", help(size)];
}
