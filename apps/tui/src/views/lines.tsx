import { Box, Transform } from "ink";
import type { ReactNode } from "react";
import { clip, type Line, paint } from "../text/line.ts";

interface Props {
  lines: Line[];
  columns: number;
  rows?: number;
}

/**
 * A block of exactly this size. The text goes in as a transform because ink keeps every text that it has measured
 * for ever, which a day of output would turn into gigabytes.
 */
export function Lines({ lines, columns, rows = lines.length }: Props): ReactNode {
  if (rows <= 0 || columns <= 0) return null;
  const painted = lines.slice(0, rows).map((line) => paint(clip(line, columns)));
  return (
    <Box width={columns} height={rows} flexShrink={0}>
      <Transform transform={(_, row) => painted[row] ?? ""}>{".\n".repeat(rows - 1).concat(".")}</Transform>
    </Box>
  );
}
