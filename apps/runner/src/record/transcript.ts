import { abridge, countOf } from "@warden/base";

/** How each kind of entry is introduced, and how many of its lines are shown. */
const STYLES = {
  text: { lead: "", lines: Number.POSITIVE_INFINITY },
  call: { lead: "> ", lines: 12 },
  result: { lead: "  | ", lines: 6 },
  failure: { lead: "  ! ", lines: 12 },
  question: { lead: "? ", lines: Number.POSITIVE_INFINITY },
  message: { lead: "< ", lines: 40 },
  note: { lead: "[warden] ", lines: 20 },
  error: { lead: "[error] ", lines: 20 },
  stdout: { lead: "[stdout] ", lines: 1 },
  stderr: { lead: "[stderr] ", lines: 1 },
} as const;

export type EntryStyle = keyof typeof STYLES;

const MAX_LINE = 500;

/** Every line has its lead, so that a tool's output cannot pass for something else. */
export function formatEntry(style: EntryStyle, text: string, delegated: boolean): string {
  const { lead, lines: limit } = STYLES[style];
  const lines = text.trimEnd().split("\n");
  const shown = Number.isFinite(limit) ? lines.slice(0, limit).map((line) => abridge(line, MAX_LINE)) : lines;
  if (lines.length > limit) shown.push(`… ${countOf(lines.length - limit, "more line")}`);
  return shown.map((line) => `${delegated ? "    " : ""}${lead}${line}`).join("\n");
}
