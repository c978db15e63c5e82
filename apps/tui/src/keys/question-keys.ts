import { type Run, TERMINAL_DIALOG, USER_QUESTION } from "@warden/protocol";
import type { Mode } from "../model/state.ts";
import { type Answer, answer, answerInWords, approveAlways, whenRead } from "./answers.ts";
import { type Binding, type ListBinding, onRun, unlessAllowed } from "./binding.ts";

interface AnswerKey extends Pick<ListBinding, "keys" | "label" | "help"> {
  verdict: "approve" | "always" | "deny";
  answer: Answer;
}

const ANSWERS: AnswerKey[] = [
  { keys: ["y"], label: "approve", help: "approve", verdict: "approve", answer: answer("approve") },
  { keys: ["N"], label: "deny", help: "deny", verdict: "deny", answer: answer("deny") },
  {
    keys: ["A"],
    label: "always",
    help: "approve, and the like too",
    verdict: "always",
    answer: approveAlways,
  },
  {
    keys: ["a"],
    label: ({ selected }) => selected?.run?.question?.tool === USER_QUESTION && "reply",
    help: "approve, with a reply",
    verdict: "approve",
    answer: answerInWords("approve"),
  },
  { keys: ["D"], help: "deny, with a reason", verdict: "deny", answer: answerInWords("deny") },
];

/** For the question in the pane. */
export const QUESTION_KEYS: ListBinding[] = ANSWERS.map(({ verdict, answer, ...key }) => ({
  ...key,
  writes: true,
  decides: true,
  ...onRun(unlessAnswerable(verdict), (board, run) => {
    if (verdict !== "deny") whenRead(board, run, answer);
    else if (run.question) answer(board, run, run.question);
  }),
}));

/** For a question that has the whole screen. */
export function wholeQuestionKeys({ run, question, isRead }: Extract<Mode, { kind: "question" }>): Binding[] {
  return ANSWERS.map(({ verdict, answer, ...key }) => ({
    ...key,
    decides: true,
    refusal: () =>
      unlessAnswerable(verdict)({ ...run, question }) ||
      (verdict !== "deny" && !isRead && "there is more of it; Space turns the page"),
    act: (board) => answer(board, run, question),
  }));
}

function unlessAnswerable(action: AnswerKey["verdict"]): (run: Run) => string | false {
  return (run) => {
    const refusal = unlessAllowed(action)(run);
    return refusal && run.question?.tool === TERMINAL_DIALOG ? `${refusal}; Enter attaches` : refusal;
  };
}
