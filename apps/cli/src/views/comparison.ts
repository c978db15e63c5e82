import { formatDuration, plainLine } from "@warden/base";
import {
  allowsOnChange,
  CHANGE_STYLES,
  CHECK_STYLES,
  describeVerdict,
  nameOfChange,
  sizeOf,
  usd,
} from "@warden/presentation";
import type { Change, ComparedChange } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { paint } from "../terminal/style.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<ComparedChange>[] = [
  { title: "ID", text: ({ id }) => id },
  { title: "NAME", text: ({ name }) => name ?? "", minWidth: 8, priority: 2 },
  { title: "AGENT", text: ({ agent }) => agent, minWidth: 8 },
  { title: "MODEL", text: ({ model }) => model ?? "", minWidth: 10, priority: 1 },
  { title: "STATE", text: ({ state }) => state, style: ({ state }) => CHANGE_STYLES[state] },
  {
    title: "CHECK",
    text: ({ check }) => check?.status ?? "",
    style: ({ check }) => check && CHECK_STYLES[check.status],
  },
  { title: "COST", text: ({ cost_usd }) => (cost_usd === null ? "" : usd(cost_usd)) },
  {
    title: "TIME",
    text: ({ run_time_ms }) => (run_time_ms === null ? "" : formatDuration(run_time_ms)),
    priority: 4,
  },
  { title: "SIZE", text: sizeOf, priority: 5 },
  {
    title: "VERDICTS",
    text: ({ verdicts }) => verdicts.map(({ verdict }) => verdict).join(", "),
    minWidth: 8,
    priority: 3,
  },
];

export async function comparisonTable(changes: ComparedChange[]): Promise<string> {
  const parts = [
    await renderTable(COLUMNS, changes),
    changes.flatMap(notesOn).join("\n"),
    nextSteps(changes).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

/** Rivals for one task conflict with each other as a matter of course, so that goes unsaid. */
function notesOn(change: ComparedChange): string[] {
  const { detail, verdicts, conflicts, target } = change;
  const verdict = verdicts.at(-1);
  const notes = [
    detail && hinted(plainLine(detail)),
    conflicts.some(({ change_id }) => change_id === null) && plainLine(`conflicts with ${target}`),
    verdict && describeVerdict(verdict).replaceAll("\n", "\n  "),
  ];
  return notes.flatMap((note) => (note ? `${nameOfChange(change)}: ${note}` : []));
}

/** The commands are spelled out only where a single change is left to choose. */
function nextSteps(changes: Change[]): string[] {
  const isDecided = changes.some(({ state }) => state === "merged" || state === "landing");
  const ready = isDecided ? [] : changes.filter(({ state }) => state === "ready");
  const [only] = ready.length === 1 ? ready : [];
  const id = only?.id ?? "ID";
  const ways = (["merge", "land"] as const)
    .filter((way) => ready.some((change) => allowsOnChange(way, change)))
    .map((way) => `\`warden ${way} ${id}\``);
  const rest = changes.filter((change) => change !== only && allowsOnChange("discard", change));
  const discarded = ready.length > 1 ? "ID…" : rest.map((change) => change.id).join(" ");
  const working = changes.filter(({ state }) => state === "working").flatMap(({ runs }) => runs.slice(-1));
  const steps = [
    working.length > 0 && `wait for what is still working with \`warden wait ${working.join(" ")}\``,
    ways.length > 0 &&
      `read ${only ? "it" : "one"} with \`warden diff ${id}\`, and take it with ${ways.join(" or ")}`,
    rest.length > 0 && `give up what you do not want with \`warden discard ${discarded}\``,
  ];
  return steps.flatMap((step) => (step ? paint("dim", hinted(step)) : []));
}
