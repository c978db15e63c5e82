import { labelOf } from "@warden/presentation";
import type { ReactNode } from "react";
import { listKeysFor } from "../keys/key-table.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { questionParagraph } from "../model/layout.ts";
import type { Size, State } from "../model/state.ts";
import { span, spread } from "../text/line.ts";
import { fit } from "../text/measure.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { Lines } from "./lines.tsx";
import { useWindow } from "./use-window.ts";

interface Props {
  dashboard: Dashboard;
  state: State;
  size: Size;
}

/** Covers the list and the pane: the help, or a question in full. */
export function Page({ dashboard, state, size }: Props): ReactNode {
  const { mode } = state;
  const title = mode.kind === "review" ? `${labelOf(mode.run)} asks` : "Keys";
  const paragraphs = mode.kind === "review" ? [questionParagraph(mode.question)] : help(state, size);
  const { lines, hasMore } = useWindow(dashboard, state, paragraphs, { ...size, rows: size.rows - 1 });
  const heading = spread(
    [span("─ ", "dim"), span(`${title} `, "bold")],
    hasMore ? [span(" more ↓ ", "yellow")] : [],
    size.columns,
    "─",
  );
  return <Lines lines={[heading, ...lines]} {...size} />;
}

const KEYS_WIDTH = 12;
const ENTRY_WIDTH = 39;

/** In two columns where they fit, so that it is all on one small screen. */
function help(state: State, { columns }: Size): Paragraph[] {
  const entries = listKeysFor(state).map(({ keys, help }) => [
    span(fit(keys.join(" "), KEYS_WIDTH), "cyan", "bold"),
    span(fit(help, ENTRY_WIDTH - KEYS_WIDTH)),
  ]);
  const second = columns < 2 * ENTRY_WIDTH + 2 ? [] : entries.splice(Math.ceil(entries.length / 2));
  return entries.map((entry, row) => ({ lead: [...entry, ...(second[row] ?? [])], text: "" }));
}
