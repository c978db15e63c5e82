import { plainText } from "@warden/base";
import type { Tone } from "@warden/presentation";
import { cut, widthOf } from "./measure.ts";

export type Style = Tone | "bold" | "inverse";

export interface Span {
  text: string;
  styles: Style[];
}

/** One row of the screen. */
export type Line = Span[];

const CODES: Record<Style, number> = {
  bold: 1,
  dim: 2,
  inverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  cyan: 36,
};

/** All text reaches the screen through here, so none of it can move the cursor or take a second row. */
export function span(text: string, ...styles: (Style | false | null | undefined)[]): Span {
  return { text: plainText(text).replace(/[\n\t]/g, " "), styles: styles.filter((style) => !!style) };
}

export function lineWidth(line: Line): number {
  return line.reduce((sum, { text }) => sum + widthOf(text), 0);
}

export function clip(line: Line, width: number): Line {
  let room = width;
  return line.map(({ text, styles }) => {
    const shown = cut(text, room);
    room = shown === text ? room - widthOf(text) : 0;
    return { text: shown, styles };
  });
}

/** `right` at the right edge. Where both do not fit, `left` gives way. */
export function spread(left: Line, right: Line, width: number, filler = " "): Line {
  const room = Math.max(0, width - lineWidth(right));
  const shown = clip(left, room);
  return [...shown, span(filler.repeat(room - lineWidth(shown)), "dim"), ...right];
}

export function paint(line: Line): string {
  const hasColour = !process.env.NO_COLOR;
  return line
    .map(({ text, styles }) => {
      const codes = styles.map((style) => CODES[style]).filter((code) => hasColour || code < 30);
      return text && codes.length > 0
        ? `${codes.map((code) => `\x1b[${code}m`).join("")}${text}\x1b[0m`
        : text;
    })
    .join("");
}
