import {
  CHANGE_GLYPHS,
  CHANGE_STYLES,
  CHECK_STYLES,
  caveatOf,
  gistsAmong,
  glyphOf,
  INBOX_WORDS,
  nameOfChange,
  remoteStateOf,
  sizeOf,
  statusOf,
  styleOf,
  type Tone,
  usd,
} from "@warden/presentation";
import type { Change, Check } from "@warden/protocol";
import { isAtRest, type Row } from "../model/rows.ts";
import type { Size, State } from "../model/state.ts";
import type { Column, Table } from "./table-rows.ts";

const WIDE = 100;

export function inboxTable({ selected, live, liveChanges }: State, { columns: width }: Size): Table<Row> {
  const gistOf = gistsAmong(live.fleet?.runs ?? []);
  const noteOn = (row: Row): string | null => {
    const { run, change } = row;
    if (!isAtRest(row)) return run?.question?.text ?? null;
    const conflicts = change && conflictsOf(change, liveChanges.changes ?? []);
    return change?.detail?.replace(/^its last run failed: /, "") ?? conflicts ?? (run && caveatOf(run));
  };
  const aboutOf = (row: Row): string => {
    const { kind, run, change } = row;
    if (!run || isAtRest(row)) return change?.title ?? "";
    return ((kind === "turn" && run.summary) || gistOf(run)).trimStart().split("\n", 1).join();
  };
  const columns: Column<Row>[] = [
    { title: "STATE", text: (row) => stateOf(row).text, widths: [9, 22], style: (row) => stateOf(row).tone },
    {
      title: "NAME",
      text: ({ key, run, change }) => run?.name ?? change?.name ?? key,
      widths: [8, width < WIDE ? 16 : 24],
    },
    {
      title: "CHECK",
      text: (row) => checkOf(row)?.status ?? "",
      widths: [6, 6],
      style: (row) => CHECK_STYLES[checkOf(row)?.status ?? "passed"],
    },
    {
      title: "SIZE",
      text: ({ change }) => (change ? sizeOf(change).replace(width < WIDE ? /^[^+]*/ : /^/, "") : ""),
      widths: [4, 22],
      from: 56,
      style: () => "dim",
    },
    {
      title: "COST",
      isNumber: true,
      text({ run, change }) {
        // The change is read less often than its run, which may have spent more since.
        const costs = [change?.cost_usd, run?.cost_usd].filter((cost) => typeof cost === "number");
        return costs.length === 0 ? "" : usd(Math.max(...costs));
      },
      widths: [5, 9],
      from: 64,
    },
    {
      title: "PR",
      text: ({ change }) =>
        !change?.pr ? "" : width < WIDE ? `#${change.pr.number}` : remoteStateOf(change),
      widths: [3, 16],
      from: 64,
      style: ({ change }) => change?.pr?.ci === "failed" && "red",
    },
    {
      title: "ABOUT",
      text: (row) => noteOn(row) ?? aboutOf(row),
      widths: [0, Number.POSITIVE_INFINITY],
      style: (row) => row.group === "waiting" && noteOn(row) !== null && "yellow",
    },
  ];
  const isStale = live.staleSince !== null || liveChanges.error !== null;
  return { columns, selected, isStale, isPast: ({ group }) => group === "finished" };
}

function stateOf(row: Row): { text: string; tone: Tone } {
  const { kind, run, change } = row;
  if (change && (isAtRest(row) || !run))
    return { text: `${CHANGE_GLYPHS[change.state]} ${change.state}`, tone: CHANGE_STYLES[change.state] };
  if (!run) return { text: "", tone: "dim" };
  const word = kind ? INBOX_WORDS[kind].label : run.waiting_for === "dependency" ? "waiting" : statusOf(run);
  return { text: `${glyphOf(run)} ${word}`, tone: styleOf(run) };
}

function checkOf({ run, change }: Row): Check | null {
  return change ? change.check : (run?.check ?? null);
}

/** The pane has the files. */
function conflictsOf({ conflicts }: Change, known: Change[]): string | null {
  const names = conflicts.slice(0, 3).map(({ change_id, with: branch }) => {
    const other = known.find(({ id }) => id === change_id);
    return other ? nameOfChange(other) : branch;
  });
  return names.length === 0
    ? null
    : `conflicts with ${names.join(", ")}${conflicts.length > 3 ? ", and more" : ""}`;
}
