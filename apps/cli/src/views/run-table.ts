import { ago, gistsAmong, runTimeOf, statusOf, styleOf, timeInState, usd } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<Run>[] = [
  { title: "ID", text: ({ id }) => id },
  { title: "NAME", text: ({ name }) => name ?? "", minWidth: 10, priority: 6 },
  { title: "STATE", text: statusOf, style: styleOf },
  { title: "PROJECT", text: ({ project }) => project ?? "", minWidth: 8, priority: 1 },
  { title: "FOR", text: (run) => timeInState(run) ?? "", priority: 4.5 },
  { title: "AGENT", text: ({ agent }) => agent, minWidth: 8, priority: 1 },
  { title: "CREATED", text: ({ created_at }) => ago(created_at), priority: 2 },
  { title: "TIME", text: (run) => runTimeOf(run) ?? "", priority: 4 },
  { title: "COST", text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)), priority: 3 },
];

export function runTable(runs: Run[]): Promise<string> {
  const gistOf = gistsAmong(runs);
  const task: Column<Run> = {
    title: "TASK",
    text: (run) => (run.question ? `? ${run.question.text}` : gistOf(run)),
    style: ({ question }) => (question ? "yellow" : null),
    minWidth: 16,
    priority: 5,
  };
  return renderTable([...COLUMNS, task], runs);
}
