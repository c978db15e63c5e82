import { countOf } from "@warden/base";
import { actOnChange } from "@warden/client";
import { type ChangeDecision, confirmationOf, nameOfChange } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { followUp } from "../forms/follow-up.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { isAtRest } from "../model/rows.ts";
import { reviewOf, type State, withView } from "../model/state.ts";
import { confirm } from "./actions.ts";
import { type Binding, type ListBinding, onChange, unlessAllowed } from "./binding.ts";
import { COMPARE_KEY } from "./compare.ts";

/** After these, the change no longer waits for anyone, so the selection goes on to the next that does. */
const SETTLING: ChangeDecision[] = ["land", "merge", "discard"];

/** Each key that decides something asks first. */
export const CHANGE_KEYS: ListBinding[] = [
  {
    keys: ["Enter"],
    label: "review",
    help: "review the diff",
    refusal: ({ selected, isZoomed }) =>
      (isZoomed || !selected || !isAtRest(selected)) && "no change at rest is selected",
    act: (board) => board.set({ isZoomed: true, ...withView(board.state, "diff") }),
  },
  { keys: ["l"], label: "land", help: "land: check, then merge", ...deciding("land", "queueing") },
  { keys: ["m"], label: "merge", help: "merge into the checkout", ...deciding("merge", "merging") },
  { keys: ["u"], label: "hold", help: "hold it back from landing", ...deciding("dequeue", "taking out") },
  {
    keys: ["c"],
    label: "continue",
    help: "continue in a new run",
    writes: true,
    refusal: whyNotContinue,
    act: (board) => board.state.selected && followUp(board, board.state.selected),
  },
  { keys: ["p"], label: "propose", help: "open a pull request", ...deciding("propose", "proposing") },
  { keys: ["w"], label: "watch", help: "watch that, or stop", ...deciding("watch", "watching") },
  { keys: ["w"], label: "unwatch", ...deciding("unwatch", "unwatching") },
  { keys: ["x"], label: "discard", help: "discard", ...deciding("discard", "discarding") },
  COMPARE_KEY,
  { keys: ["P"], help: "only push its branch", ...deciding("deliver", "delivering") },
];

function whyNotContinue(state: State): string | false {
  const { run, change } = state.selected ?? {};
  const ofRun = run ? unlessAllowed("continue")(run) : !change && "nothing is selected";
  return ofRun || (!!change && (onChange("continue", () => {}).refusal?.(state) ?? false));
}

/** The yes is for the change as it was when the question was put, whatever the list does meanwhile. */
function deciding(action: ChangeDecision, doing: string): Omit<Binding, "keys"> {
  function ask(dashboard: Dashboard, change: Change): void {
    const { question, facts, consequence } = confirmationOf(action, change);
    const act = (): void => decide(dashboard, action, change, doing);
    confirm(dashboard, `${question}  ${facts}\n${consequence}`, act, warningOn(dashboard.state, change));
  }
  return { writes: true, decides: true, ...onChange(action, ask) };
}

function decide(dashboard: Dashboard, action: ChangeDecision, change: Change, doing: string): void {
  const { rows, selected } = dashboard.state;
  const others = rows.filter((row) => row.group === "waiting" && row.change?.id !== change.id);
  const below = new Set(rows.slice(selected ? rows.indexOf(selected) : 0));
  const next = others.find((row) => below.has(row)) ?? others.at(-1);
  dashboard.attempt(`${doing} ${nameOfChange(change)}`, async (client) => {
    const done = await actOnChange(client, action, change, dashboard.link.caller());
    if (!SETTLING.includes(action)) return done;
    const { reviews, listing, mode, selected: now } = dashboard.state;
    dashboard.set({ reviews: { ...reviews, [change.id]: undefined } });
    if (listing === "inbox" && mode.kind === "list" && now?.key === change.id)
      dashboard.set({ isZoomed: false, ...(next && { selected: next }) });
    return done;
  });
}

function warningOn(state: State, { head }: Change): string | undefined {
  const { firstSeenHead } = state;
  const unsent = reviewOf(state)?.comments.length;
  if (firstSeenHead !== null && firstSeenHead !== head)
    return `It has moved on from ${firstSeenHead.slice(0, 7)} since you opened it.`;
  return unsent ? `You have not sent ${countOf(unsent, "comment")} on it.` : undefined;
}
