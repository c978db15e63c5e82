import { bannerOf } from "@warden/client";
import { type ReactNode, useRef } from "react";
import type { Size, State } from "../model/state.ts";
import { span } from "../text/line.ts";
import { type Paragraph, rowsOf } from "../text/paragraph.ts";
import { Lines } from "./lines.tsx";
import { runRows } from "./run-rows.ts";

/** Draws only the rows in view, so its cost does not grow with the fleet. */
export function RunList({ state, size }: { state: State; size: Size }): ReactNode {
  const { runs, selected } = state;
  const top = useRef(0);
  if (!selected) {
    const lines = whyEmpty(state).flatMap((paragraph) =>
      rowsOf({ ...paragraph, lead: [span("  ")] }, size.columns - 2),
    );
    return <Lines lines={[[], ...lines]} {...size} />;
  }
  const height = Math.max(1, size.rows - 1);
  const index = runs.indexOf(selected);
  // The first rows are those who need the operator, so they are in view whenever they can be.
  top.current =
    index < height ? 0 : Math.max(index - height + 1, Math.min(top.current, index, runs.length - height));
  const place = runs.length > height ? `${index + 1}/${runs.length}` : "";
  return (
    <Lines
      lines={runRows(runs.slice(top.current, top.current + height), state, size.columns, place)}
      {...size}
    />
  );
}

function whyEmpty({ live, filter }: State): Paragraph[] {
  const { fleet, problem } = live;
  if (problem && !fleet?.runs.length) {
    return [
      { text: `The fleet cannot be read: ${problem.message}`, style: "red" },
      { text: `\nnext step: ${bannerOf(live)?.nextStep}` },
      { text: "\nThe dashboard keeps trying.", style: "dim" },
    ];
  }
  if (!fleet) return [{ text: "Connecting to the daemon…", style: "dim" }];
  if (filter) return [{ text: "No listed run matches the filter. Esc clears it." }];
  return [
    { text: "No runs yet.", style: "bold" },
    { text: '\nPress n to start one, or use `warden run "fix the failing test"` in a repository.' },
  ];
}
