import { chipOf, type FleetCounts, spendOf } from "@warden/client";
import type { ReactNode } from "react";
import type { State } from "../model/state.ts";
import { type Line, lineWidth, span, spread } from "../text/line.ts";
import { Lines } from "./lines.tsx";

export function Header({ state: { live, size, isReadOnly } }: { state: State }): ReactNode {
  const chip = chipOf(live);
  const spend = spendOf(live);
  const right = [
    span(isReadOnly ? " read-only " : "", "yellow"),
    span(spend ? ` ${spend.text} ` : "", spend?.tone),
    span(` ${chip.text} `, chip.tone, chip.tone !== "green" && "inverse"),
  ];
  const left = [span(" warden ", "bold", "inverse"), ...(live.fleet ? countsOf(live.fleet.counts) : [])];
  while (left.length > 1 && lineWidth([...left, ...right]) > size.columns) left.pop();
  const shown = lineWidth([...left, ...right]) > size.columns ? right.slice(-1) : right;
  return <Lines lines={[spread(left, shown, size.columns)]} columns={size.columns} />;
}

function countsOf({ needOperator, active, queued, closed }: FleetCounts): Line {
  return [
    needOperator > 0 &&
      span(`  ${needOperator} ${needOperator === 1 ? "needs" : "need"} you`, "yellow", "bold"),
    span(`  ${active} active`, active > 0 ? "cyan" : "dim"),
    queued > 0 && span(`  ${queued} queued`),
    span(`  ${closed} closed`, "dim"),
  ].filter((count) => count !== false);
}
