import { chipOf, spendOf } from "@warden/client";
import { inboxOf } from "@warden/presentation";
import { type ReactNode, useMemo } from "react";
import type { State } from "../model/state.ts";
import { type Line, lineWidth, span, spread } from "../text/line.ts";
import { Lines } from "./lines.tsx";

export function Header({ state }: { state: State }): ReactNode {
  const { live, size, isReadOnly, listing } = state;
  const chip = chipOf(live);
  const spend = spendOf(live);
  const right = [
    span(isReadOnly ? " read-only " : "", "yellow"),
    span(spend ? ` ${spend.text} ` : "", spend?.tone),
    span(` ${chip.text} `, chip.tone, chip.tone !== "green" && "inverse"),
  ];
  const left = [span(" warden ", "bold", "inverse"), span(` ${listing}`, "bold"), ...useCounts(state)];
  while (left.length > 1 && lineWidth([...left, ...right]) > size.columns) left.pop();
  const shown = lineWidth([...left, ...right]) > size.columns ? right.slice(-1) : right;
  return <Lines lines={[spread(left, shown, size.columns)]} columns={size.columns} />;
}

/** What needs a person is counted as the inbox has it, whichever list is shown and however that is filtered. */
function useCounts({ live: { fleet }, liveChanges: { changes }, listing }: State): Line {
  const waiting = useMemo(() => inboxOf(fleet?.runs ?? [], changes ?? []).length, [fleet, changes]);
  if (!fleet) return [];
  const { active, queued, closed } = fleet.counts;
  return [
    waiting > 0 && span(`  ${waiting} ${waiting === 1 ? "needs" : "need"} you`, "yellow", "bold"),
    span(`  ${active} active`, active > 0 ? "cyan" : "dim"),
    queued > 0 && span(`  ${queued} queued`),
    listing === "runs" && span(`  ${closed} closed`, "dim"),
  ].filter((count) => count !== false);
}
