import { chipOf, type FleetCounts, spendOf } from "@warden/client";
import { CHANGE_STYLES } from "@warden/presentation";
import type { ReactNode } from "react";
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
  const counts =
    listing === "changes" ? changeCountsOf(state) : live.fleet ? countsOf(live.fleet.counts) : [];
  const left = [span(" warden ", "bold", "inverse"), ...counts];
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

/** A run that asks something is told of here too, since its row is out of sight. */
function changeCountsOf({ live, liveChanges }: State): Line {
  const asking = live.fleet?.counts.needOperator ?? 0;
  const counts = (["blocked", "ready", "landing", "working"] as const).flatMap((wanted) => {
    const count = liveChanges.changes?.filter(({ state }) => state === wanted).length;
    return count ? span(`  ${count} ${wanted}`, CHANGE_STYLES[wanted]) : [];
  });
  const runs =
    asking > 0 ? [span(`  ${asking} ${asking === 1 ? "run needs" : "runs need"} you`, "yellow", "bold")] : [];
  return [span(" changes", "bold"), ...runs, ...counts];
}
