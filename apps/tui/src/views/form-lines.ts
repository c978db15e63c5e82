import { visibleText } from "@warden/base";
import type { Form, FormField } from "../model/form.ts";
import type { Size } from "../model/state.ts";
import { type Line, span, spread } from "../text/line.ts";
import { fit, graphemes, wrap } from "../text/measure.ts";
import { rowsOf } from "../text/paragraph.ts";

const LABEL_WIDTH = 13;
const MOST_ROWS = 6;

export function formLines({ title, fields, focus, isBusy, error }: Form, { columns, rows }: Size): Line[] {
  const heading = spread(
    [span("─ ", "dim"), span(`${title} `, "bold")],
    isBusy ? [span(" working… ", "yellow")] : [],
    columns,
    "─",
  );
  const complaint = error
    ? rowsOf(
        { lead: [span(" ")], text: `${error.message}\nnext step: ${error.nextStep}`, style: "red" },
        columns,
      ).slice(0, 4)
    : [];
  const spare = Math.max(1, Math.min(MOST_ROWS, rows - fields.length - complaint.length));
  const body = fields.flatMap((field, index) => {
    const isFocused = index === focus;
    const texts = isFocused ? withCursor(field, columns - LABEL_WIDTH - 2, spare) : [atRest(field)];
    const label = (row: number): string => fit(row === 0 ? ` ${field.label}` : "", LABEL_WIDTH);
    return texts.map((text, row) => [span(label(row), isFocused ? "cyan" : "dim"), ...text]);
  });
  return [heading, ...body, ...complaint].slice(-rows);
}

function atRest({ before, after, hint }: FormField): Line {
  return before + after === "" ? [span(hint, "dim")] : [span((before + after).slice(0, 1000))];
}

/** The rows that lead up to the cursor, and what fits of the text after it. */
function withCursor({ before, after, hint }: FormField, width: number, height: number): Line[] {
  if (before + after === "") return [[span(hint.slice(0, 1), "inverse"), span(hint.slice(1), "dim")]];
  const rowsIn = (text: string): string[] =>
    visibleText(text)
      .replaceAll("\t", " ")
      .split("\n")
      .flatMap((line) => wrap(line, width));
  const reach = width * height * 2;
  const above = rowsIn(before.slice(-reach)).slice(-height);
  const start = above.pop() ?? "";
  const [current = "", ...below] = rowsIn(start + after.slice(0, reach));
  const [under = " ", ...rest] = graphemes(current.slice(start.length));
  const plain = (row: string): Line => [span(row)];
  const cursorRow = [span(current.slice(0, start.length)), span(under, "inverse"), span(rest.join(""))];
  return [...above.map(plain), cursorRow, ...below.map(plain)].slice(0, height);
}
