import type { PlannedRun } from "@warden/protocol";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<PlannedRun>[] = [
  { title: "LINE", text: ({ line }) => `${line ?? ""}` },
  { title: "NAME", text: ({ name }) => name ?? "" },
  { title: "AFTER", text: ({ after }) => after.join(", "), minWidth: 12 },
  { title: "AGENT", text: ({ agent }) => agent, priority: 1 },
  { title: "TASK", text: ({ prompt }) => prompt?.split("\n", 1)[0] ?? "", minWidth: 16 },
];

export function planTable(runs: PlannedRun[]): Promise<string> {
  return renderTable(COLUMNS, runs);
}
