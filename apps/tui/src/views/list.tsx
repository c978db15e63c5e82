import { bannerOf } from "@warden/client";
import { type ReactNode, useRef } from "react";
import type { Size, State } from "../model/state.ts";
import { span } from "../text/line.ts";
import { type Paragraph, rowsOf } from "../text/paragraph.ts";
import { inboxTable } from "./inbox-table.ts";
import { Lines } from "./lines.tsx";
import { entriesOf } from "./list-entries.ts";
import { runTable } from "./run-table.ts";
import { tableRows } from "./table-rows.ts";

/** The rows, or why there are none. It draws only those in view, so its cost does not grow with the fleet. */
export function List({ state, size }: { state: State; size: Size }): ReactNode {
  const top = useRef(0);
  const { rows, selected, listing } = state;
  if (rows.length === 0) {
    const lines = whyEmpty(state).flatMap((paragraph) =>
      rowsOf({ ...paragraph, lead: [span("  ")] }, size.columns - 2),
    );
    return <Lines lines={[[], ...lines]} {...size} />;
  }
  const entries = entriesOf(state);
  const height = Math.max(1, size.rows - 1);
  const index = selected ? entries.indexOf(selected) : 0;
  // The first rows are those that need the operator, so they are in view whenever they can be.
  top.current =
    index < height ? 0 : Math.max(index - height + 1, Math.min(top.current, index, entries.length - height));
  const place = selected && entries.length > height ? `${rows.indexOf(selected) + 1}/${rows.length}` : "";
  const shown = entries.slice(top.current, top.current + height);
  if (shown.length > 1 && typeof shown.at(-1) === "string") shown.pop();
  const table = listing === "inbox" ? inboxTable(state, size) : runTable(state);
  return <Lines lines={tableRows(shown, table, size.columns, place)} {...size} />;
}

function whyEmpty({ live, filter, listing, liveChanges }: State): Paragraph[] {
  const { fleet, problem } = live;
  if (problem && !fleet?.runs.length) {
    return [
      { text: `The fleet cannot be read: ${problem.message}`, style: "red" },
      { text: `\nnext step: ${bannerOf(live)?.nextStep}` },
      { text: "\nThe dashboard keeps trying.", style: "dim" },
    ];
  }
  if (!fleet) return [{ text: "Connecting to the daemon…", style: "dim" }];
  if (filter) return [{ text: "Nothing that is listed matches the filter. Esc clears it." }];
  if (listing === "inbox" && liveChanges.changes === null) {
    const text = problem || liveChanges.error ? "The changes are not known." : "Looking at the branches…";
    return [{ text, style: "dim" }];
  }
  return [
    { text: "No runs yet.", style: "bold" },
    { text: '\nPress n to start one, or use `warden run "fix the failing test"` in a repository.' },
  ];
}
