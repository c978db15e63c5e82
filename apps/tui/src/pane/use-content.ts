import type { Client } from "@warden/client";
import { changeFields, runFields } from "@warden/presentation";
import { isSettled } from "@warden/protocol";
import { useMemo } from "react";
import { isAtRest, planOf, type Row, runIdOf, tipOf } from "../model/rows.ts";
import { type State, subjectOf, viewOf } from "../model/state.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { followChangeDiff, followDiff } from "./diff.ts";
import { followEvents } from "./events.ts";
import { followOutput } from "./output.ts";
import { fieldParagraphs } from "./parts.ts";
import { planParagraphs } from "./plan.ts";
import { type Followed, useFollowed } from "./use-followed.ts";

const SOURCES = { output: followOutput, events: followEvents, diff: followDiff, details: null, plan: null };

/** What the pane's view has to say of the row. */
export function useContent(client: Client, state: State, row: Row): Paragraph[] {
  const { run, change } = row;
  const view = viewOf(state);
  const followed = useFollowed(state, followedFor(client, state, row));
  const plan = view === "plan" && planOf(row, state.live.fleet);
  const steps = useMemo(() => plan && planParagraphs(plan, row), [plan, row]);
  if (steps) return steps;
  if (view !== "details") return followed;
  if (run && subjectOf(state) === "run") return fieldParagraphs(runFields(run));
  if (!change) return [];
  return fieldParagraphs([
    ...changeFields(change, state.liveChanges.changes ?? []),
    ...(run
      ? runFields(run).filter(([name]) => ["summary", "denied", "verdict", "warning"].includes(name))
      : []),
  ]);
}

function followedFor(client: Client, state: State, row: Row): Followed {
  const { run, change } = row;
  const view = viewOf(state);
  if (view === "diff" && change && isAtRest(row)) {
    return {
      // The tip is part of the subject, so that the diff of an earlier one never stands under this heading.
      subject: `${change.id} ${change.head} diff`,
      view,
      versions: [change.state, change.commits],
      follow: (following) => followChangeDiff({ ...following, client }, change),
    };
  }
  const id = runIdOf(row);
  const source = SOURCES[view];
  return {
    subject: `${id} ${view} ${view === "diff" && tipOf(row)}`,
    view,
    // A stream ends with its attempt. Once the run is over, only its record tells of a verdict or a delivery.
    versions: [run?.attempt, run && isSettled(run.state) ? run : null],
    follow:
      source &&
      (async (following) =>
        source({
          ...following,
          client,
          run: run ?? (await client.call("getRun", { id, signal: following.signal })),
        })),
  };
}
