import { visibleText } from "@warden/base";
import { type Form, type FormField, shownFields } from "../model/form.ts";
import type { Size } from "../model/state.ts";
import { type Line, span, spread } from "../text/line.ts";
import { fit, graphemes, wrap } from "../text/measure.ts";
import { rowsOf } from "../text/paragraph.ts";

const LABEL_WIDTH = 15;
const MOST_ROWS = 6;

export function formLines(form: Form, { columns, rows }: Size): Line[] {
  const { title, focus, isBusy, error } = form;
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
  const all = shownFields(form);
  // On a small screen, the fields move so that the one with the cursor is in view.
  const room = Math.max(1, rows - 1 - complaint.length);
  const first = Math.max(0, all.findIndex(({ name }) => name === focus) - room + 1);
  const fields = all.slice(first, first + room);
  const spare = Math.min(MOST_ROWS, room - fields.length + 1);
  const width = columns - LABEL_WIDTH - 2;
  const body = fields.flatMap((field) => {
    const isFocused = field.name === focus;
    const texts = isFocused
      ? field.isChoice
        ? [choices(field)]
        : withCursor(field, width, spare)
      : [atRest(field)];
    const label = (row: number): string =>
      fit(row === 0 ? `${isFocused ? "▸" : " "}${field.label}` : "", LABEL_WIDTH);
    return texts.map((text, row) => [span(label(row), isFocused && "cyan", isFocused && "bold"), ...text]);
  });
  return [heading, ...body, ...complaint].slice(-rows);
}

function atRest({ before, after, hint }: FormField): Line {
  return before + after === "" ? [span(hint, "dim")] : [span((before + after).slice(0, 1000))];
}

function choices({ before, hint, suggestions = [] }: FormField): Line {
  return ["", ...suggestions].flatMap((each) => [
    span(each || hint, each === before ? "inverse" : "dim"),
    span("  "),
  ]);
}

/** The rows that lead up to the cursor, and what fits of the text after it. */
function withCursor(field: FormField, width: number, height: number): Line[] {
  const { before, after, suggestions = [] } = field;
  const hint = suggestions.length > 0 ? `${field.hint}; Space for ${suggestions.join(", ")}` : field.hint;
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
