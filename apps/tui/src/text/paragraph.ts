import { plainText } from "@warden/base";
import { type Line, lineWidth, type Style, span } from "./line.ts";
import { wrap } from "./measure.ts";

/** Text that takes as many rows as it needs, all indented past `lead`. */
export interface Paragraph {
  text: string;
  style?: Style;
  lead?: Line;
}

export function rowsOf({ text, style, lead = [] }: Paragraph, width: number): Line[] {
  const indent = lineWidth(lead);
  return plainText(text)
    .replaceAll("\t", "    ")
    .split("\n")
    .flatMap((line) => wrap(line, Math.max(2, width - indent)))
    .map((row, index) => [...(index === 0 ? lead : [span(" ".repeat(indent))]), span(row, style)]);
}

export interface Window {
  width: number;
  height: number;
  /** Which end it rests at. */
  anchor: "start" | "end";
  /** Rows away from that end. */
  scroll: number;
}

/** Wraps only as far as the window reaches. The `scroll` that comes back is no further than the text goes. */
export function windowOn(
  paragraphs: Paragraph[],
  { width, height, anchor, scroll }: Window,
): { lines: Line[]; scroll: number; hasMore: boolean } {
  const inOrder = <Item>(items: Item[]): Item[] => (anchor === "start" ? items : items.toReversed());
  const rows: Line[] = [];
  for (const paragraph of inOrder(paragraphs)) {
    if (rows.length > scroll + height) break;
    for (const row of inOrder(rememberedRowsOf(paragraph, width))) rows.push(row);
  }
  const reached = Math.max(0, Math.min(scroll, rows.length - height));
  return {
    lines: inOrder(rows.slice(reached, reached + height)),
    scroll: reached,
    hasMore: rows.length > reached + height,
  };
}

const remembered = new WeakMap<Paragraph, { width: number; rows: Line[] }>();

/** Far down a long diff, each frame would otherwise wrap all that comes before. */
export function rememberedRowsOf(paragraph: Paragraph, width: number): Line[] {
  const known = remembered.get(paragraph);
  const rows = known?.width === width ? known.rows : rowsOf(paragraph, width);
  remembered.set(paragraph, { width, rows });
  return rows;
}
