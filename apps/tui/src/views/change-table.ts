import {
  awaitsPerson,
  CHANGE_GLYPHS,
  CHANGE_STYLES,
  CHECK_STYLES,
  remoteStateOf,
  sizeOf,
  summariseConflicts,
  usd,
} from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { State } from "../model/state.ts";
import type { Column, Table } from "./table-rows.ts";

export function changeTable({ selectedChange, live, liveChanges }: State): Table<Change> {
  const noteOn = (change: Change): string | undefined =>
    change.detail ?? summariseConflicts(change, liveChanges.changes ?? [])[0];
  const columns: Column<Change>[] = [
    {
      title: "STATE",
      text: ({ state }) => `${CHANGE_GLYPHS[state]} ${state}`,
      widths: [9, 9],
      style: ({ state }) => CHANGE_STYLES[state],
    },
    { title: "CHANGE", text: ({ name, id }) => name ?? id, widths: [10, 18] },
    {
      title: "CHECK",
      text: ({ check }) => check?.status ?? "",
      widths: [6, 6],
      style: ({ check }) => check !== null && CHECK_STYLES[check.status],
    },
    { title: "SIZE", text: sizeOf, widths: [4, 20], from: 76, style: () => "dim" },
    {
      title: "COST",
      isNumber: true,
      text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)),
      widths: [7, 9],
      from: 64,
    },
    { title: "REMOTE", text: remoteStateOf, widths: [6, 16], from: 96 },
    {
      title: "ABOUT",
      text: (change) => noteOn(change) ?? change.title,
      widths: [0, Number.POSITIVE_INFINITY],
      style: (change) => noteOn(change) !== undefined && awaitsPerson(change) && "yellow",
    },
  ];
  return {
    columns,
    selected: selectedChange,
    isStale: live.staleSince !== null || liveChanges.error !== null,
  };
}
