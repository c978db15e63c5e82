import { plainLine } from "@warden/base";
import { type Line, type Style, span, spread } from "../text/line.ts";
import { fit, widthOf } from "../text/measure.ts";

export interface Table<Row> {
  columns: Column<Row>[];
  selected: Row | null;
  /** What is shown is out of date, so nothing is coloured. */
  isStale: boolean;
  isPast?(row: Row): boolean;
}

export interface Column<Row> {
  title: string;
  text(row: Row): string;
  /** The least and the most cells. With no most, it takes what is left. */
  widths: [number, number];
  /** The narrowest list that has this column. */
  from?: number;
  isNumber?: true;
  style?(row: Row): Style | false;
}

const GAP = "  ";

/** A heading, with `place` at its right, and a line for each row. A text among the rows is a line that parts them. */
export function tableRows<Row extends object>(
  rows: (Row | string)[],
  table: Table<Row>,
  width: number,
  place: string,
): Line[] {
  const { selected, isStale } = table;
  let room = width - 2;
  const columns = table.columns
    .filter(({ from = 0 }) => width >= from)
    .map((column) => ({
      ...column,
      cells: rows.map((row) => (typeof row === "string" ? "" : plainLine(column.text(row).slice(0, 400)))),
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
  const lines = rows.map((row, index): Line => {
    if (typeof row === "string") return spread([span(`╌ ${row} `, "dim")], [], width, "╌");
    const isSelected = row === selected;
    const isPast = isStale || table.isPast?.(row);
    const cells = columns.map(({ cells, align, style }) => {
      const text = align(cells[index] ?? "") + GAP;
      const own = !isStale && style?.(row);
      return isSelected ? span(text, "inverse") : span(text, own || (isPast && "dim"));
    });
    const last = cells.at(-1);
    if (last) last.text = last.text.slice(0, -1);
    return [isSelected ? span("▸ ", "inverse") : span("  "), ...cells];
  });
  return [heading, ...lines];
}
