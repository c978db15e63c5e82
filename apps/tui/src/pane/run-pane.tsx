import { glyphOf, statusOf, styleOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { ReactNode } from "react";
import type { Dashboard } from "../model/dashboard.ts";
import { questionIn } from "../model/layout.ts";
import { anchorOf, type Size, type State, VIEWS } from "../model/state.ts";
import { type Line, span, spread } from "../text/line.ts";
import { Lines } from "../views/lines.tsx";
import { useWindow } from "../views/use-window.ts";
import { tabsLine } from "./parts.ts";
import { useContent } from "./use-content.ts";

interface Props {
  dashboard: Dashboard;
  state: State;
  run: Run;
  size: Size;
}

export function RunPane({ dashboard, state, run, size }: Props): ReactNode {
  const { columns } = size;
  const asked = questionLines(run, size);
  const rows = Math.max(0, size.rows - 2 - asked.length);
  const content = useContent(dashboard.link.client, state, run);
  const { lines, hasMore } = useWindow(dashboard, state, content, { columns, rows });

  const position =
    anchorOf(state) === "start"
      ? hasMore
        ? " more ↓ "
        : ""
      : state.scroll > 0
        ? " paused; End follows "
        : "";
  const head = [
    tabsLine(VIEWS, state.view, position, columns),
    [
      span(` ${run.name ?? run.id}`, "bold"),
      span(`  ${glyphOf(run)} ${statusOf(run)}`, styleOf(run)),
      span(
        `  ${[run.detail ?? run.agent, run.git?.pr_url ?? run.git?.branch].filter(Boolean).join(" · ")}`,
        "dim",
      ),
    ],
  ];
  const filler: Line[] = Array(rows - lines.length).fill([]);
  return <Lines lines={[...head, ...lines, ...filler, ...asked]} {...size} />;
}

function questionLines({ question }: Run, size: Size): Line[] {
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
