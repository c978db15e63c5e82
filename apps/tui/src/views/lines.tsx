import { createContext, type ReactNode, useContext, useLayoutEffect } from "react";
import type { Canvas } from "../terminal/canvas.ts";
import { clip, type Line } from "../text/line.ts";

/** Where the `Lines` within it are drawn. */
export const Area = createContext<{ canvas: Canvas; row: number; column: number } | null>(null);

interface Props {
  lines: Line[];
  columns: number;
  rows?: number;
}

/** A block of at most this size. */
export function Lines({ lines, columns, rows = lines.length }: Props): ReactNode {
  const area = useContext(Area);
  useLayoutEffect(() => {
    if (!area || rows <= 0 || columns <= 0) return;
    const { canvas, ...corner } = area;
    return canvas.add({ ...corner, lines: lines.slice(0, rows).map((line) => clip(line, columns)) });
  });
  return null;
}
