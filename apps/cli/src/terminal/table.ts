import { abridge, plainLine } from "@warden/base";
import { paint, type Style, widthOf } from "./style.ts";

export interface Column<Row> {
  title: string;
  text(row: Row): string;
  style?(row: Row): Style | null;
  /** Cut down to this in a narrow terminal. Without it, the column is never cut. */
  minWidth?: number;
  /** In a terminal that is still too narrow, the lowest go first. Without it, the column always stays. */
  priority?: number;
}

type Measure = (text: string) => number;

const GAP = "  ";
const MAX_CELL = 120;

/** Fits the terminal. A column that is empty in every row is left out. No cell can hold an escape code. */
export async function renderTable<Row>(
  columns: Column<Row>[],
  rows: Row[],
  stream: NodeJS.WriteStream = process.stdout,
): Promise<string> {
  const filled = columns
    .map((column) => ({ ...column, cells: rows.map((row) => cellText(column.text(row))) }))
    .filter(({ cells }) => cells.some(Boolean));
  const measure = await measureFor(filled.flatMap(({ cells }) => cells));
  const sized = filled.map((column) => ({
    ...column,
    width: column.cells.reduce((widest, cell) => Math.max(widest, measure(cell)), column.title.length),
  }));
  const shown = fit(sized, widthOf(stream));

  const line = (cellOf: (column: (typeof shown)[number]) => [string, Style | null]): string =>
    shown
      .map((column) => {
        const [text, style] = cellOf(column);
        const cell = cut(text, column.width, measure);
        return paint(style, cell, stream) + " ".repeat(column.width - measure(cell));
      })
      .join(GAP)
      .trimEnd();
  const body = rows.map((row, index) =>
    line(({ cells, style }) => [cells[index] ?? "", style?.(row) ?? null]),
  );
  return [line(({ title }) => [title, "dim"]), ...body].join("\n");
}

function cellText(text: string): string {
  return abridge(plainLine(text.slice(0, 8 * MAX_CELL)), MAX_CELL);
}

function fit<Sized extends { width: number; minWidth?: number; priority?: number }>(
  all: Sized[],
  room: number,
): Sized[] {
  const least = ({ width, minWidth = width }: Sized): number => Math.min(width, minWidth);
  const total = (columns: Sized[], widthFor: (column: Sized) => number): number =>
    columns.reduce((sum, column) => sum + widthFor(column) + GAP.length, -GAP.length);

  let columns = all;
  const optional = all.filter(({ priority }) => priority !== undefined);
  for (const column of optional.sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0))) {
    if (total(columns, least) > room) columns = columns.filter((other) => other !== column);
  }
  for (let excess = total(columns, ({ width }) => width) - room; excess > 0; excess--) {
    const [widest] = columns
      .filter((column) => column.width > least(column))
      .sort((a, b) => b.width - a.width);
    if (!widest) break;
    widest.width -= 1;
  }
  return columns;
}

function cut(text: string, width: number, measure: Measure): string {
  if (measure(text) <= width) return text;
  const characters = [...text].slice(0, width);
  while (measure(characters.join("")) > width - 1) characters.pop();
  return `${characters.join("")}…`;
}

// Measuring wide characters means loading Unicode's tables, which would slow every listing down.
async function measureFor(cells: string[]): Promise<Measure> {
  return cells.every((cell) => /^[ -~…]*$/.test(cell))
    ? (text) => text.length
    : (await import("string-width")).default;
}
