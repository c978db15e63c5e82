import type { Client } from "@warden/client";
import { runFields } from "@warden/presentation";
import { isSettled, type Run } from "@warden/protocol";
import type { State } from "../model/state.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { followDiff } from "./diff.ts";
import { followEvents } from "./events.ts";
import { followOutput } from "./output.ts";
import { fieldParagraphs } from "./parts.ts";
import { useFollowed } from "./use-followed.ts";

const SOURCES = { output: followOutput, events: followEvents, diff: followDiff, details: null };

/** What the pane's view has to say of the run. */
export function useContent(client: Client, state: State, run: Run): Paragraph[] {
  const { view } = state;
  const source = SOURCES[view];
  const followed = useFollowed(state, {
    subject: `${run.id} ${view}`,
    view,
    // A stream ends with its attempt. Once the run is over, only its record tells of a verdict or a delivery.
    versions: [run.attempt, isSettled(run.state) ? run : null],
    follow: source && ((following) => source({ ...following, client, run })),
  });
  return source ? followed : fieldParagraphs(runFields(run));
}
