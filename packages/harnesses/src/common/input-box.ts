import type { InputBox, Screen } from "../interactive.ts";

const MARGIN = 2;

/** The box that holds the cursor: a row that `isFirstRow` accepts, and the indented rows below it. */
export function inputBoxAt({ lines, cursor }: Screen, isFirstRow: (y: number) => boolean): InputBox | null {
  let top = cursor.y;
  while (top > 0 && /^( {2}|$)/.test(lines[top] ?? "")) top -= 1;
  if (!isFirstRow(top)) return null;
  // With the cursor at the very start, any text is a placeholder.
  if (top === cursor.y && cursor.x <= MARGIN) return { draft: "" };
  return { draft: lines.slice(top, cursor.y + 1).join("\n") };
}
