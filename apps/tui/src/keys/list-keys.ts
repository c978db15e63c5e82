import { allows, needsOperator } from "@warden/presentation";
import { type Run, TERMINAL_DIALOG, USER_QUESTION } from "@warden/protocol";
import {
  answer,
  answerInWords,
  attach,
  cancel,
  continueRun,
  finish,
  resumeOrRetry,
  send,
  whenRead,
} from "./actions.ts";
import { type ListBinding, onRun, unlessAllowed } from "./binding.ts";
import { COMMON_KEYS } from "./common-keys.ts";
import { selectNextInNeed, turnView } from "./moves.ts";
import { newRun } from "./new-run.ts";

const unlessAnswerable =
  (action: "approve" | "deny") =>
  (run: Run): string | false => {
    const refusal = unlessAllowed(action)(run);
    return refusal && run.question?.tool === TERMINAL_DIALOG ? `${refusal}; Enter attaches` : refusal;
  };

/** The keys of the list of runs. The help lists all of it, and the footer those that apply, in this order. */
export const LIST_KEYS: ListBinding[] = [
  {
    keys: ["y"],
    label: "approve",
    help: "approve what it asks",
    writes: true,
    ...onRun(unlessAnswerable("approve"), (board, run) =>
      whenRead(board, run, (question) => answer(board, "approve", run, question)),
    ),
  },
  {
    keys: ["N"],
    label: "deny",
    help: "deny what it asks",
    writes: true,
    ...onRun(
      unlessAnswerable("deny"),
      (board, run) => run.question && answer(board, "deny", run, run.question),
    ),
  },
  {
    keys: ["a"],
    label: ({ selected }) => selected?.question?.tool === USER_QUESTION && "reply",
    help: "approve, with a reply",
    writes: true,
    ...onRun(unlessAnswerable("approve"), (board, run) =>
      whenRead(board, run, (question) => answerInWords(board, "approve", run, question)),
    ),
  },
  {
    keys: ["D"],
    help: "deny, with a reason",
    writes: true,
    ...onRun(
      unlessAnswerable("deny"),
      (board, run) => run.question && answerInWords(board, "deny", run, run.question),
    ),
  },
  {
    keys: ["Space"],
    label: ({ runs, selected }) => runs.some((run) => run !== selected && needsOperator(run)) && "next",
    help: "next run that needs input",
    refusal: ({ runs }) => !runs.some(needsOperator) && "no listed run needs you",
    act: selectNextInNeed,
  },
  {
    keys: ["Enter"],
    label: ({ selected }) => !!selected && allows("attach", selected) && "attach",
    help: "attach; Ctrl-Q returns",
    ...onRun(() => false, attach),
  },
  { keys: ["n"], label: "new", help: "new run", writes: true, act: newRun },
  { keys: ["C"], label: "changes", help: "list the changes", act: (board) => board.list("changes") },
  {
    keys: ["i"],
    label: "send",
    help: "send the agent a message",
    writes: true,
    ...onRun(unlessAllowed("send"), send),
  },
  {
    keys: ["r"],
    label: ({ selected }) => (selected && allows("resume", selected) ? "resume" : "retry"),
    help: "resume, or retry afresh",
    writes: true,
    ...onRun(
      (run) =>
        !allows("resume", run) &&
        !allows("retry", run) &&
        "only an interrupted run is resumed, and a closed one retried",
      resumeOrRetry,
    ),
  },
  {
    keys: ["c"],
    label: "continue",
    help: "continue a closed run",
    writes: true,
    ...onRun(unlessAllowed("continue"), continueRun),
  },
  {
    keys: ["f"],
    label: "finish",
    help: "finish an interactive run",
    writes: true,
    ...onRun(unlessAllowed("finish"), finish),
  },
  {
    keys: ["x"],
    label: "cancel",
    help: "cancel; it asks first",
    writes: true,
    ...onRun(unlessAllowed("cancel"), cancel),
  },
  {
    keys: ["Tab"],
    label: ({ selected }) => !!selected && "view",
    help: "next view of the run",
    act: turnView(1),
  },
  { keys: ["Shift-Tab"], help: "previous view", act: turnView(-1) },
  {
    keys: ["d"],
    label: ({ selected }) => !!selected && allows("diff", selected) && "diff",
    help: "diff, and back",
    act: (board) => board.set({ view: board.state.view === "diff" ? "output" : "diff" }),
  },
  ...COMMON_KEYS,
];
