import { bannerOf } from "@warden/client";
import { type ReactNode, useRef } from "react";
import { rowCountOf, type Size, type State } from "../model/state.ts";
import { span } from "../text/line.ts";
import { type Paragraph, rowsOf } from "../text/paragraph.ts";
import { changeTable } from "./change-table.ts";
import { Lines } from "./lines.tsx";
import { runTable } from "./run-table.ts";
import { type Table, tableRows } from "./table-rows.ts";

/** The runs or the changes, or why there are none. */
export function List({ state, size }: { state: State; size: Size }): ReactNode {
  if (rowCountOf(state) === 0) {
    const lines = whyEmpty(state).flatMap((paragraph) =>
      rowsOf({ ...paragraph, lead: [span("  ")] }, size.columns - 2),
    );
    return <Lines lines={[[], ...lines]} {...size} />;
  }
  return state.listing === "runs" ? (
    <Rows key="runs" rows={state.runs} table={runTable(state)} size={size} />
  ) : (
    <Rows key="changes" rows={state.changes} table={changeTable(state)} size={size} />
  );
}

/** Draws only the rows in view, so its cost does not grow with the fleet. */
function Rows<Row>({ rows, table, size }: { rows: Row[]; table: Table<Row>; size: Size }): ReactNode {
  const top = useRef(0);
  const height = Math.max(1, size.rows - 1);
  const index = table.selected ? rows.indexOf(table.selected) : 0;
  // The first rows are those who need the operator, so they are in view whenever they can be.
  top.current =
    index < height ? 0 : Math.max(index - height + 1, Math.min(top.current, index, rows.length - height));
  const place = rows.length > height ? `${index + 1}/${rows.length}` : "";
  return (
    <Lines
      lines={tableRows(rows.slice(top.current, top.current + height), table, size.columns, place)}
      {...size}
    />
  );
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
  if (filter)
    return [
      { text: `No listed ${listing === "runs" ? "run" : "change"} matches the filter. Esc clears it.` },
    ];
  if (listing === "changes") {
    if (liveChanges.changes === null)
      return [
        {
          text: problem || liveChanges.error ? "The changes are not known." : "Looking at the branches…",
          style: "dim",
        },
      ];
    return [
      { text: "No change is waiting.", style: "bold" },
      { text: "\nA run's work is listed here until it is merged or discarded. Press C for the runs." },
    ];
  }
  return [
    { text: "No runs yet.", style: "bold" },
    { text: '\nPress n to start one, or use `warden run "fix the failing test"` in a repository.' },
  ];
}
