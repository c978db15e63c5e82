import { formatDuration } from "@warden/base";
import {
  CHANGE_GLYPHS,
  CHANGE_STYLES,
  CHECK_STYLES,
  describeVerdict,
  nameOfChange,
  sizeOf,
  usd,
} from "@warden/presentation";
import type { ComparedChange } from "@warden/protocol";
import type { Mode, Size } from "../model/state.ts";
import { fieldParagraphs } from "../pane/parts.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { type Column, tableRows } from "./table-rows.ts";

const NOTE_ROWS = 7;

const COLUMNS: Column<ComparedChange>[] = [
  {
    title: "STATE",
    text: ({ state }) => `${CHANGE_GLYPHS[state]} ${state}`,
    widths: [7, 11],
    style: ({ state }) => CHANGE_STYLES[state],
  },
  { title: "NAME", text: nameOfChange, widths: [4, 20] },
  { title: "AGENT", text: ({ agent }) => agent, widths: [5, 10] },
  { title: "MODEL", text: ({ model }) => model ?? "", widths: [5, 24], from: 110 },
  {
    title: "CHECK",
    text: ({ check }) => check?.status ?? "",
    widths: [6, 6],
    style: ({ check }) => check !== null && CHECK_STYLES[check.status],
  },
  {
    title: "COST",
    isNumber: true,
    text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)),
    widths: [5, 9],
  },
  {
    title: "TIME",
    isNumber: true,
    text: ({ run_time_ms }) => (run_time_ms === null ? "" : formatDuration(run_time_ms)),
    widths: [4, 6],
  },
  { title: "SIZE", text: sizeOf, widths: [4, 22] },
  {
    title: "VERDICTS",
    text: ({ verdicts }) => verdicts.map(({ verdict }) => verdict).join(", "),
    widths: [0, Number.POSITIVE_INFINITY],
  },
];

/** The changes side by side, and below them more of the chosen one. */
export function comparison({ changes, chosen }: Extract<Mode, { kind: "compare" }>, size: Size): Paragraph[] {
  const selected = changes[chosen] ?? null;
  const height = Math.max(2, size.rows - 2 - NOTE_ROWS);
  const top = Math.max(0, chosen - height + 1);
  const place = changes.length > height ? `${chosen + 1}/${changes.length}` : "";
  const table = { columns: COLUMNS, selected, isStale: false };
  const rows = tableRows(changes.slice(top, top + height), table, size.columns - 2, place);
  if (!selected) return [];
  const { title, model, detail, verdicts } = selected;
  const verdict = verdicts.at(-1);
  const notes = { title, model, "held up": detail, verdict: verdict && describeVerdict(verdict) };
  return [
    ...rows.map((lead) => ({ lead, text: "" })),
    { text: "" },
    ...fieldParagraphs(Object.entries(notes).flatMap(([name, value]) => (value ? [[name, value]] : []))),
  ];
}
