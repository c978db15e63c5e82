import type { ChangesState, FleetState, Notice } from "@warden/client";
import type { Change, Question, Run } from "@warden/protocol";
import type { Form } from "./form.ts";

export const VIEWS = ["output", "events", "diff", "details"] as const;
type View = (typeof VIEWS)[number];

export const CHANGE_VIEWS = ["details", "diff"] as const;

export interface Size {
  columns: number;
  rows: number;
}

/** What has the keyboard. Each holds the run that it was opened for, whatever the list does meanwhile. */
export type Mode =
  | { kind: "list" }
  | { kind: "filter" }
  | { kind: "help" }
  | { kind: "review"; run: Run; question: Question }
  | { kind: "confirm"; text: string; act(): void }
  | { kind: "form"; form: Form };

export interface State {
  /** Which list has the screen. */
  listing: "runs" | "changes";
  live: FleetState;
  /** The runs that pass the filter. */
  runs: Run[];
  selected: Run | null;
  liveChanges: ChangesState;
  /** The changes that pass the filter. */
  changes: Change[];
  selectedChange: Change | null;
  changeView: (typeof CHANGE_VIEWS)[number];
  filter: string;
  view: View;
  /** Rows away from where the pane, or the page that covers it, rests. */
  scroll: number;
  isZoomed: boolean;
  isReadOnly: boolean;
  mode: Mode;
  notice: Notice | null;
  size: Size;
}

export const LIST: Mode = { kind: "list" };

/** Output and events rest at their latest line; all else at its first. */
export function anchorOf({ mode, view, listing }: State): "start" | "end" {
  const isPage = mode.kind === "help" || mode.kind === "review";
  return !isPage && listing === "runs" && (view === "output" || view === "events") ? "end" : "start";
}

export function rowCountOf({ listing, runs, changes }: State): number {
  return (listing === "runs" ? runs : changes).length;
}
