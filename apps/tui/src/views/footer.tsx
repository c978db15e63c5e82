import type { ReactNode } from "react";
import { hintsFor } from "../keys/key-table.ts";
import type { State } from "../model/state.ts";
import { type Line, lineWidth, span, spread } from "../text/line.ts";
import { Lines } from "./lines.tsx";

/** As many of the keys that apply now as fit. The last few, which are the ways out, always stay. */
export function Footer({ state }: { state: State }): ReactNode {
  const { filter, mode, size } = state;
  const isTyping = mode.kind === "filter";
  const hints = hintsFor(state).map(
    ({ key, label }): Line => [span(` ${key}`, "cyan", "bold"), span(` ${label} `, "dim")],
  );
  const waysOut = mode.kind === "list" && size.columns >= 60 ? 3 : 2;
  const right = hints.splice(mode.kind === "list" || isTyping ? -waysOut : hints.length).flat();
  const left: Line =
    isTyping || (filter && mode.kind === "list")
      ? [span(` /${filter}`, "yellow"), span(" ", isTyping && "inverse")]
      : [];
  for (const hint of hints) if (lineWidth([...left, ...hint, ...right]) <= size.columns) left.push(...hint);
  return <Lines lines={[spread(left, right, size.columns)]} columns={size.columns} />;
}
