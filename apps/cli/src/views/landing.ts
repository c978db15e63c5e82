import { countOf, plainLine } from "@warden/base";
import { CHANGE_STYLES, sizeOf, styleOf, taskOf, usd } from "@warden/presentation";
import type { Change, Landing, Run } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { paint, type Style } from "../terminal/style.ts";
import { type Column, renderTable } from "../terminal/table.ts";

/** What came of one task of a plan. */
export interface Result {
  label: string;
  word: string;
  style: Style | null;
  isGood: boolean;
  size: string;
  cost: number | null;
  title: string;
  detail: string | null;
}

const RESULT_COLUMNS: Column<Result>[] = [
  { title: "TASK", text: ({ label }) => label, minWidth: 10 },
  { title: "RESULT", text: ({ word }) => word, style: ({ style }) => style },
  { title: "SIZE", text: ({ size }) => size, priority: 1 },
  { title: "COST", text: ({ cost }) => (cost === null ? "" : usd(cost)) },
  { title: "TITLE", text: ({ title }) => title, minWidth: 20, priority: 2 },
];

const QUEUE_COLUMNS: Column<Landing>[] = [
  { title: "#", text: ({ position }) => `${position}` },
  { title: "CHANGE", text: ({ name, change_id }) => name ?? change_id, minWidth: 10 },
  { title: "TARGET", text: ({ target }) => target, minWidth: 8 },
  { title: "REPOSITORY", text: ({ repo }) => repo, minWidth: 12, priority: 1 },
  { title: "NOW", text: ({ detail }) => detail, minWidth: 20 },
];

export function resultOfChange(change: Change): Result {
  const { id, name, state, title, detail, cost_usd } = change;
  const word = { merged: "landed", empty: "no change", ready: "not landed" }[state as string] ?? state;
  const isGood = (state === "merged" && detail === null) || state === "empty";
  const style = state === "merged" ? "green" : state === "ready" ? "yellow" : CHANGE_STYLES[state];
  return { label: name ?? id, word, style, isGood, size: sizeOf(change), cost: cost_usd, title, detail };
}

/** For a run that was not to land, or never reached the queue. */
export function resultOfRun(run: Run): Result {
  const { id, name, state, detail, cost_usd, git, started_at } = run;
  const isGood = state === "succeeded";
  const task = run.command ? " -- COMMAND" : " PROMPT";
  const hasAdvice = detail?.includes("`warden ");
  const command = state === "interrupted" ? "resume" : git && started_at !== null ? "continue" : "retry";
  return {
    label: name ?? id,
    word: run.state,
    style: styleOf(run),
    isGood,
    size: git?.commits ? countOf(git.commits, "commit") : "",
    cost: cost_usd,
    title: taskOf(run),
    detail: isGood
      ? null
      : [
          detail,
          hasAdvice
            ? null
            : `\`warden ${command} ${id}${command === "continue" ? task : ""}\` goes on with it`,
        ]
          .filter(Boolean)
          .join("; "),
  };
}

export function describeResult({ label, word, style, detail }: Result, stream: NodeJS.WriteStream): string {
  return `${plainLine(label)} ${paint(style, word, stream)}${detail === null ? "" : `: ${hinted(plainLine(detail))}`}`;
}

/** The table that a plan ends on: each task, why any did not land, and the sum. */
export async function resultTable(results: Result[]): Promise<string> {
  const reasons = results.flatMap(({ label, detail }) =>
    detail === null ? [] : hinted(plainLine(`${label}: ${detail}`)),
  );
  const costs = results.flatMap(({ cost }) => cost ?? []);
  const cost = costs.length > 0 ? `, for ${usd(costs.reduce((total, each) => total + each))}` : "";
  const sum = `${countOf(results.length, "task")}: ${tally(results.map(({ word }) => word))}${cost}`;
  return [await renderTable(RESULT_COLUMNS, results, process.stderr), reasons.join("\n"), sum]
    .filter(Boolean)
    .join("\n\n");
}

export function queueTable(landings: Landing[]): Promise<string> {
  return renderTable(QUEUE_COLUMNS, landings);
}

export function tally(words: string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => `${count} ${word}`).join(", ");
}
