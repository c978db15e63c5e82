import { countOf, roundUsd } from "@warden/base";
import { describeCost } from "@warden/presentation";
import type { SpendReport } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { everyDay, scaleFor } from "./spend-days.ts";

const SHORT_DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

export function SpendChart({ report }: { report: SpendReport }): ReactNode {
  const days = everyDay(report);
  const [pointed, setPointed] = useState(report.until);
  const top = scaleFor(Math.max(...days.map(({ cost_usd }) => cost_usd ?? 0)));
  const shown = days.find(({ day }) => day === pointed);
  const marks = [days[0], days[Math.floor(days.length / 2)], days.at(-1)].map((row) => row?.day ?? "");

  return (
    <div
      className="chart"
      role="img"
      aria-label={`Spend by day from ${report.since} to ${report.until}; the table below has the figures`}
    >
      <p className="chart-reading">
        {shown && `${nameOf(shown.day)}: ${describeCost(shown)}, ${countOf(shown.runs, "run")}`}
      </p>
      <div className="chart-scale">
        {[top, top / 2, 0].map((amount) => (
          <span key={amount}>${roundUsd(amount)}</span>
        ))}
      </div>
      <div className="chart-bars">
        {days.map(({ day, cost_usd, unknown_runs }) => (
          <div
            key={day}
            className={day === pointed ? "pointed" : undefined}
            onPointerEnter={() => setPointed(day)}
          >
            {unknown_runs > 0 && "?"}
            {Boolean(cost_usd) && <i style={{ height: `${(100 * (cost_usd ?? 0)) / top}%` }} />}
          </div>
        ))}
      </div>
      <div className="chart-days">
        {[...new Set(marks)].map((day) => (
          <span key={day}>{nameOf(day)}</span>
        ))}
      </div>
    </div>
  );
}

function nameOf(day: string): string {
  return SHORT_DAY.format(Date.parse(day));
}
