import { plainLine } from "@warden/base";
import {
  ago,
  CHANGE_STYLES,
  CHECK_STYLES,
  describeConflicts,
  remoteStateOf,
  sizeOf,
  usd,
} from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<Change>[] = [
  { title: "ID", text: ({ id }) => id },
  { title: "NAME", text: ({ name }) => name ?? "", minWidth: 10, priority: 6 },
  { title: "STATE", text: ({ state }) => state, style: ({ state }) => CHANGE_STYLES[state] },
  {
    title: "CHECK",
    text: ({ check }) => check?.status ?? "",
    style: ({ check }) => (check ? CHECK_STYLES[check.status] : "dim"),
    priority: 5,
  },
  { title: "PROJECT", text: ({ project }) => project ?? "", minWidth: 8, priority: 1 },
  { title: "SIZE", text: sizeOf, priority: 4 },
  { title: "REMOTE", text: remoteStateOf, priority: 3.5 },
  { title: "COST", text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)), priority: 3 },
  { title: "UPDATED", text: ({ updated_at }) => ago(updated_at), priority: 2 },
  { title: "TITLE", text: ({ title }) => title, minWidth: 20, priority: 7 },
];

const MAX_CONFLICTS_SHOWN = 3;

export async function changeTable(changes: Change[]): Promise<string> {
  // Below the table, where no terminal is too narrow for them.
  const notes = changes.flatMap((change) => {
    const conflicts = describeConflicts(change);
    const more = conflicts.length - MAX_CONFLICTS_SHOWN;
    const lines = [
      ...(change.detail === null ? [] : [change.detail]),
      ...conflicts.slice(0, MAX_CONFLICTS_SHOWN),
      ...(more > 0 ? [`conflicts with ${more} more`] : []),
    ];
    return lines.map((line) => hinted(plainLine(`${change.name ?? change.id}: ${line}`)));
  });
  return [await renderTable(COLUMNS, changes), ...(notes.length > 0 ? ["", ...notes] : [])].join("\n");
}
