import { CHANGE_GLYPHS, CHANGE_STYLES, changeFields, nameOfChange, sizeOf } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { ReactNode } from "react";
import type { Dashboard } from "../model/dashboard.ts";
import { CHANGE_VIEWS, type Size, type State } from "../model/state.ts";
import { span } from "../text/line.ts";
import { Lines } from "../views/lines.tsx";
import { useWindow } from "../views/use-window.ts";
import { followChangeDiff } from "./diff.ts";
import { fieldParagraphs, tabsLine } from "./parts.ts";
import { useFollowed } from "./use-followed.ts";

interface Props {
  dashboard: Dashboard;
  state: State;
  change: Change;
  size: Size;
}

export function ChangePane({ dashboard, state, change, size }: Props): ReactNode {
  const { client } = dashboard.link;
  const { changeView: view, liveChanges } = state;
  const diff = useFollowed(state, {
    // The tip is part of the subject, so that the diff of an earlier one never stands under this heading.
    subject: `${change.id} ${change.head} ${view}`,
    view,
    versions: [change.state, change.commits],
    follow: view === "diff" ? (following) => followChangeDiff({ ...following, client }, change) : null,
  });
  const content = view === "diff" ? diff : fieldParagraphs(changeFields(change, liveChanges.changes ?? []));
  const { lines, hasMore } = useWindow(dashboard, state, content, { ...size, rows: size.rows - 2 });
  const head = [
    tabsLine(CHANGE_VIEWS, view, hasMore ? " more ↓ " : "", size.columns),
    [
      span(` ${nameOfChange(change)}`, "bold"),
      span(`  ${CHANGE_GLYPHS[change.state]} ${change.state}`, CHANGE_STYLES[change.state]),
      span(
        `  ${[change.head?.slice(0, 7), sizeOf(change), change.project].filter(Boolean).join(" · ")}`,
        "dim",
      ),
    ],
  ];
  return <Lines lines={[...head, ...lines]} {...size} />;
}
