import { actOnChange, continueChange, latestRunOf } from "@warden/client";
import {
  type ChangeAction,
  type ChangeDecision,
  confirmationOf,
  nameOfChange,
  whyNotOnChange,
} from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import { askFor, confirm, started } from "./actions.ts";
import type { Binding, ListBinding } from "./binding.ts";
import { COMMON_KEYS } from "./common-keys.ts";

/** The keys of the list of changes. Each that decides something asks first. */
export const CHANGE_KEYS: ListBinding[] = [
  {
    keys: ["d", "Tab"],
    label: ({ changeView }) => (changeView === "diff" ? "details" : "diff"),
    help: "diff, and back",
    ...onChange("diff", (board) =>
      board.set({ changeView: board.state.changeView === "diff" ? "details" : "diff" }),
    ),
  },
  { keys: ["l"], label: "land", help: "land: check, then merge", ...deciding("land", "queueing") },
  { keys: ["m"], label: "merge", help: "merge into the checkout", ...deciding("merge", "merging") },
  { keys: ["u"], label: "hold", help: "hold it back from landing", ...deciding("dequeue", "taking out") },
  { keys: ["p"], label: "propose", help: "open a pull request", ...deciding("propose", "proposing") },
  {
    keys: ["c"],
    label: "continue",
    help: "continue it in a new run",
    writes: true,
    ...onChange("continue", followUp),
  },
  { keys: ["x"], label: "discard", help: "discard it", ...deciding("discard", "discarding") },
  { keys: ["C"], label: "runs", help: "list the runs", act: (board) => board.list("runs") },
  { keys: ["P"], label: "push", help: "push its branch", ...deciding("deliver", "delivering") },
  { keys: ["Enter"], help: "go to its latest run", ...onChange(null, goToRun) },
  ...COMMON_KEYS,
];

function onChange(
  action: ChangeAction | null,
  act: (dashboard: Dashboard, change: Change) => void,
): Pick<Binding, "refusal" | "act"> {
  return {
    refusal({ selectedChange }) {
      if (!selectedChange) return "no change is selected";
      const problem = action && whyNotOnChange(action, selectedChange);
      return problem !== null && `this change ${problem}`;
    },
    act: (dashboard) => dashboard.state.selectedChange && act(dashboard, dashboard.state.selectedChange),
  };
}

/** The yes is for the change as it was when the question was put, whatever the list does meanwhile. */
function deciding(action: ChangeDecision, doing: string): Pick<Binding, "writes" | "refusal" | "act"> {
  function ask(dashboard: Dashboard, change: Change): void {
    const { question, facts, consequence } = confirmationOf(action, change);
    confirm(dashboard, `${question}  ${facts}\n${consequence}`, () =>
      dashboard.attempt(`${doing} ${nameOfChange(change)}`, (client) =>
        actOnChange(client, action, change, dashboard.link.caller()),
      ),
    );
  }
  return { writes: true, ...onChange(action, ask) };
}

function followUp(dashboard: Dashboard, change: Change): void {
  const { client, caller } = dashboard.link;
  const hint =
    change.agent === "shell" ? "the shell command to run next" : "what to do next, in its conversation";
  askFor(dashboard, `Continue ${nameOfChange(change)}`, hint, async (text) =>
    started(dashboard, await continueChange(client, change, text, caller())),
  );
}

function goToRun(dashboard: Dashboard, change: Change): void {
  const id = latestRunOf(change);
  const run = dashboard.state.live.fleet?.runs.find((each) => each.id === id);
  if (run) dashboard.expect(run);
  else dashboard.tell(`its run is too old to be listed; see \`warden show ${id}\``);
}
