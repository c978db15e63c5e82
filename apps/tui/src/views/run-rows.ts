import { plainLine } from "@warden/base";
import { glyphOf, runTimeOf, statusOf, styleOf, taskOf, usd } from "@warden/presentation";
import { isClosed, type Run } from "@warden/protocol";
import type { State } from "../model/state.ts";
import { type Line, type Style, span, spread } from "../text/line.ts";
import { fit, widthOf } from "../text/measure.ts";

interface Column {
  title: string;
  text(run: Run, now: number): string;
  /** The least and the most cells. With no most, it takes what is left. */
  widths: [number, number];
  /** The narrowest list that has this column. */
  from?: number;
  isNumber?: true;
  style?(run: Run): Style | false;
}

const COLUMNS: Column[] = [
  { title: "STATE", text: (run) => `${glyphOf(run)} ${statusOf(run)}`, widths: [13, 26], style: styleOf },
  { title: "RUN", text: ({ name, id }) => name ?? id, widths: [12, 22] },
  { title: "PROJECT", text: ({ project }) => project ?? "", widths: [7, 12], from: 96 },
  { title: "AGENT", text: ({ agent }) => agent, widths: [6, 10], from: 90, style: () => "dim" },
  {
    title: "TIME",
    isNumber: true,
    text: (run, now) => runTimeOf(run, now) ?? "",
    widths: [6, 6],
    from: 56,
    style: () => "dim",
  },
  {
    title: "COST",
    isNumber: true,
    text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)),
    widths: [7, 9],
    from: 64,
  },
  {
    title: "TASK",
    text: (run) => run.question?.text ?? taskOf(run),
    widths: [0, Number.POSITIVE_INFINITY],
    style: ({ question }) => question !== null && "yellow",
  },
];

const GAP = "  ";

/** A heading, with `place` at its right, and a row for each run. */
export function runRows(runs: Run[], { selected, live }: State, width: number, place: string): Line[] {
  // The clocks of a fleet that is out of date stand still.
  const now = live.staleSince ?? Date.now();
  let room = width - 2;
  const columns = COLUMNS.filter(({ from = 0 }) => width >= from)
    .map((column) => ({
      ...column,
      cells: runs.map((run) => plainLine(column.text(run, now).slice(0, 400))),
    }))
    .filter(({ cells }) => cells.some(Boolean))
    .map((column) => {
      const [least, most] = column.widths;
      const wanted = Number.isFinite(most)
        ? Math.min(most, Math.max(least, ...column.cells.map(widthOf)))
        : most;
      const size = Math.max(0, Math.min(wanted, room - 1));
      room -= size + GAP.length;
      const align = (text: string): string => fit(column.isNumber ? text.padStart(size) : text, size);
      return { ...column, align };
    });

  const titles = columns.map(({ title, align }) => align(title)).join(GAP);
  const heading = spread([span(`  ${titles.trimEnd()}`, "dim")], [span(place && ` ${place} `, "dim")], width);
  const rows = runs.map((run, row): Line => {
    const isSelected = run === selected;
    const isPast = live.staleSince !== null || isClosed(run.state);
    const cells = columns.map(({ cells, align, style }) => {
      const text = align(cells[row] ?? "") + GAP;
      const own = live.staleSince === null && style?.(run);
      return isSelected ? span(text, "inverse") : span(text, own || (isPast && "dim"));
    });
    const last = cells.at(-1);
    if (last) last.text = last.text.slice(0, -1);
    return [isSelected ? span("▸ ", "inverse") : span("  "), ...cells];
  });
  return [heading, ...rows];
}
