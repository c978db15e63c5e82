import { abridge, plainLine } from "@warden/base";
import { ago, glyphOf, statusOf, styleOf, taskOf, timeInState, usd } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useTick } from "./use-browser.ts";

export function RunList({ runs, below }: { runs: Run[]; below?(run: Run): ReactNode }): ReactNode {
  useTick();
  return (
    <ul className="runs">
      {runs.map((run) => (
        <li key={run.id}>
          <Link href={`/runs/${run.id}`} className="run-row">
            <Status run={run} />
            <span className="run-what">
              <strong>{titleOf(run)}</strong>
              <span>{run.name === null ? run.id : gistOf(run)}</span>
            </span>
            <span className="run-where">
              {plainLine([run.project, run.agent].filter(Boolean).join(" · "))}
            </span>
            <span className="run-cost">{run.cost_usd !== null && !run.command && usd(run.cost_usd)}</span>
            <span className="run-when">{run.ended_at ? ago(run.ended_at) : timeInState(run)}</span>
          </Link>
          {below?.(run)}
        </li>
      ))}
    </ul>
  );
}

export function Status({ run }: { run: Run }): ReactNode {
  return (
    <span className={`pill ${styleOf(run)}`}>
      <span aria-hidden="true">{glyphOf(run)}</span>
      {statusOf(run).replaceAll("_", " ")}
    </span>
  );
}

export function titleOf(run: Run): string {
  return plainLine(run.name ?? "") || abridge(gistOf(run), 90) || run.id;
}

function gistOf(run: Run): string {
  return plainLine(abridge(taskOf(run), 200));
}
