import type { ChangesState, FleetState, Notice } from "@warden/client";
import type { ReviewComment } from "@warden/presentation";
import type { ComparedChange, Question, Run } from "@warden/protocol";
import type { Form } from "./form.ts";
import { isAtRest, planOf, type Row } from "./rows.ts";

export type View = "output" | "events" | "diff" | "details" | "plan";

export interface Size {
  columns: number;
  rows: number;
}

/** What has the keyboard. Each holds what it was opened for, whatever the list does meanwhile. */
export type Mode =
  | { kind: "list" }
  | { kind: "filter" }
  | { kind: "help" }
  /** `isRead` once its last line has been on the screen. */
  | { kind: "question"; run: Run; question: Question; isRead: boolean }
  | { kind: "compare"; changes: ComparedChange[]; chosen: number }
  | { kind: "confirm"; text: string; warning?: string; act(): void }
  | { kind: "form"; form: Form };

/** Comments that are not sent yet. `head` is the commit on which the first was made, or null for a workspace's files. */
export interface Review {
  head: string | null;
  comments: ReviewComment[];
}

export interface State {
  /** Which list has the screen. */
  listing: "inbox" | "runs";
  live: FleetState;
  liveChanges: ChangesState;
  /** The rows of that list that pass the filter. */
  rows: Row[];
  selected: Row | null;
  /** The tip that the selected change had when it was first seen at rest. */
  firstSeenHead: string | null;
  /** What is selected has only just come into view, so no key may decide on it yet. */
  isHeld: boolean;
  filter: string;
  /** The view of a change at rest is chosen apart from that of a run, since the two are opened for different reasons. */
  views: { run: View; change: View };
  /** Rows away from where the pane rests. In a zoomed diff, the row of the cursor. */
  scroll: number;
  /** The same for a page that covers the pane. */
  pageScroll: number;
  isZoomed: boolean;
  isReadOnly: boolean;
  /** The workspaces are on this machine. */
  canVisit: boolean;
  /** By the id of the change. */
  reviews: Record<string, Review | undefined>;
  mode: Mode;
  notice: Notice | null;
  size: Size;
}

export const LIST: Mode = { kind: "list" };

export function isPage({ kind }: Mode): boolean {
  return kind === "help" || kind === "question" || kind === "compare";
}

export function viewsOf(state: State): View[] {
  const views: View[] =
    subjectOf(state) === "change"
      ? ["diff", "details", "output", "events"]
      : ["output", "events", "diff", "details"];
  return state.selected && planOf(state.selected, state.live.fleet) ? [...views, "plan"] : views;
}

export function viewOf(state: State): View {
  const chosen = state.views[subjectOf(state)];
  if (viewsOf(state).includes(chosen)) return chosen;
  return subjectOf(state) === "change" ? "diff" : "output";
}

export function withView(state: State, view: View): Pick<State, "views"> {
  return { views: { ...state.views, [subjectOf(state)]: view } };
}

/** Whether the pane is about a run, or about a whole change. */
export function subjectOf({ listing, selected }: State): "run" | "change" {
  return listing === "inbox" && selected && isAtRest(selected) ? "change" : "run";
}

/** A diff that has the whole screen also has a cursor, with which a line is chosen for a comment. */
export function isReviewing(state: State): boolean {
  return state.isZoomed && state.selected !== null && viewOf(state) === "diff";
}

/** Output and events rest at their latest line; all else at its first. */
export function anchorOf(state: State): "start" | "end" {
  const view = viewOf(state);
  return !isPage(state.mode) && (view === "output" || view === "events") ? "end" : "start";
}

export function reviewOf({ reviews, selected }: State): Review | undefined {
  return selected?.change ? reviews[selected.change.id] : undefined;
}
