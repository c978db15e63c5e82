import { gistsAmong, glyphOf, runTimeOf, statusOf, styleOf, usd } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { Row } from "../model/rows.ts";
import type { State } from "../model/state.ts";
import type { Column, Table } from "./table-rows.ts";

export function runTable({ selected, live }: State): Table<Row> {
  // The clocks of a fleet that is out of date stand still.
  const now = live.staleSince ?? Date.now();
  const gistOf = gistsAmong(live.fleet?.runs ?? []);
  const columns: Column<Run>[] = [
    { title: "STATE", text: (run) => `${glyphOf(run)} ${statusOf(run)}`, widths: [13, 26], style: styleOf },
    { title: "RUN", text: ({ name, id }) => name ?? id, widths: [12, 22] },
    { title: "PROJECT", text: ({ project }) => project ?? "", widths: [7, 12], from: 96 },
    { title: "AGENT", text: ({ agent }) => agent, widths: [6, 10], from: 90, style: () => "dim" },
    {
      title: "TIME",
      isNumber: true,
      text: (run) => runTimeOf(run, now) ?? "",
      widths: [6, 6],
      from: 56,
      style: () => "dim",
    },
    {
      title: "COST",
      isNumber: true,
      text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)),
      widths: [7, 9],
      from: 64,
    },
    {
      title: "TASK",
      text: (run) => run.question?.text ?? gistOf(run),
      widths: [0, Number.POSITIVE_INFINITY],
      style: ({ question }) => question !== null && "yellow",
    },
  ];
  return {
    columns: columns.map(forRows),
    selected,
    isStale: live.staleSince !== null,
    isPast: ({ group }) => group === "finished",
  };
}

function forRows({ text, style, ...column }: Column<Run>): Column<Row> {
  return {
    ...column,
    text: ({ run }) => (run ? text(run) : ""),
    style: ({ run }) => (run && style?.(run)) ?? false,
  };
}
