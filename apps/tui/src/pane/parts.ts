import type { Field } from "@warden/presentation";
import { type Line, span, spread } from "../text/line.ts";
import { fit } from "../text/measure.ts";
import type { Paragraph } from "../text/paragraph.ts";

/** A pane's first row: its views, and where the text stands. */
export function tabsLine(views: readonly string[], chosen: string, position: string, columns: number): Line {
  const tabs = views.map((view) =>
    view === chosen ? span(` ${view} `, "cyan", "inverse") : span(` ${view} `, "dim"),
  );
  return spread([span("─", "dim"), ...tabs], [span(position && ` ${position} `, "yellow")], columns, "─");
}

export function fieldParagraphs(fields: Field[]): Paragraph[] {
  return fields.map(([name, value, style]) => ({
    lead: [span(fit(name, 13), "dim")],
    text: String(value),
    style,
  }));
}
