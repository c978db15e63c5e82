import {
  CHANGE_GLYPHS,
  CHANGE_STYLES,
  CHECK_STYLES,
  describePullRequest,
  glyphOf,
  nameOfChange,
  sizeOf,
  statusOf,
  styleOf,
  summariseConflicts,
} from "@warden/presentation";
import type { Change, Run } from "@warden/protocol";
import type { Row } from "../model/rows.ts";
import { type Size, type State, subjectOf, viewOf } from "../model/state.ts";
import { type Line, span } from "../text/line.ts";
import { type Paragraph, rowsOf } from "../text/paragraph.ts";

/** The rows between a pane's tabs and its text. */
export function headingOf(state: State, { run, change }: Row, size: Size): Line[] {
  if (!change || (run && subjectOf(state) === "run")) return run ? [runLine(run)] : [];
  const notes = viewOf(state) === "details" ? [] : notesOn(change, state);
  const lines = notes.flatMap((note) => rowsOf({ ...note, lead: [span(" ")] }, size.columns - 1).slice(0, 2));
  return [changeLine(change), ...lines.slice(0, Math.floor(size.rows / 4))];
}

function runLine(run: Run): Line {
  return [
    span(` ${run.name ?? run.id}`, "bold"),
    span(`  ${glyphOf(run)} ${statusOf(run)}`, styleOf(run)),
    span(
      `  ${[run.detail ?? run.agent, run.git?.pr_url ?? run.git?.branch].filter(Boolean).join(" · ")}`,
      "dim",
    ),
  ];
}

function changeLine(change: Change): Line {
  const { state, check, head, target } = change;
  const commit = head && `${head.slice(0, 7)}${target ? ` for ${target}` : ""}`;
  return [
    span(` ${nameOfChange(change)}`, "bold"),
    span(`  ${CHANGE_GLYPHS[state]} ${state}`, CHANGE_STYLES[state]),
    check ? span(`  check ${check.status}`, CHECK_STYLES[check.status]) : span("  not checked", "dim"),
    span(`  ${[commit, sizeOf(change), change.project].filter(Boolean).join(" · ")}`, "dim"),
  ];
}

/** What someone should know before they decide, with the gravest first. */
function notesOn(change: Change, { firstSeenHead, liveChanges }: State): Paragraph[] {
  const { head, detail, state, pr, title } = change;
  const moved = firstSeenHead !== null && firstSeenHead !== head;
  const conflicts = summariseConflicts(change, liveChanges.changes ?? []);
  const notes: (Paragraph | false | null | "")[] = [
    moved && { text: `it has moved on from ${firstSeenHead.slice(0, 7)} since you opened it`, style: "red" },
    detail && { text: detail, style: CHANGE_STYLES[state] },
    conflicts.length > 0 && { text: conflicts.join("; "), style: "yellow" },
    pr && { text: `${describePullRequest(change)}${change.watch ? ", watched" : ""} ${pr.url}` },
    { text: title },
  ];
  return notes.filter((note) => !!note);
}
