import { abridge, plainLine } from "@warden/base";
import { ago, gistsAmong, glyphOf, statusOf, styleOf, taskOf, timeInState, usd } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useSession } from "../daemon/session.tsx";
import { useTick } from "./use-browser.ts";

type Describe = (run: Run) => string;

export function RunList({ runs, below }: { runs: Run[]; below?(run: Run): ReactNode }): ReactNode {
  useTick();
  const describe = gistsAmong([...runs, ...(useSession().fleet?.runs ?? [])]);
  return (
    <ul className="runs">
      {runs.map((run) => (
        <li key={run.id}>
          <Link href={`/runs/${run.id}`} className="run-row">
            <Status run={run} />
            <span className="run-what">
              <strong>{titleOf(run, describe)}</strong>
              <span>{run.name === null ? run.id : gistOf(run, describe)}</span>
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

export function titleOf(run: Run, describe: Describe = taskOf): string {
  return plainLine(run.name ?? "") || abridge(gistOf(run, describe), 90) || run.id;
}

function gistOf(run: Run, describe: Describe): string {
  return plainLine(abridge(describe(run), 200));
}
