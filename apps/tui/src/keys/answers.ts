import { abridge, plainLine, visibleText, WardenError } from "@warden/base";
import type { Question, Run } from "@warden/protocol";
import { askFor } from "../forms/open-form.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { layoutOf, questionIn } from "../model/layout.ts";
import { LIST } from "../model/state.ts";
import { confirm, nameOf } from "./actions.ts";

export type Answer = (dashboard: Dashboard, run: Run, question: Question) => void;
type Verdict = "approve" | "deny";

const WORDS = { approve: ["approving", "approved"], deny: ["denying", "denied"] } as const;

/** A question that the pane cut short is shown whole in place of being approved. */
export function whenRead(dashboard: Dashboard, run: Run, act: Answer): void {
  const { question } = run;
  if (!question) return;
  const show = (whole: Question): void =>
    dashboard.set({ mode: { kind: "question", run, question: whole, isRead: false } });
  if (question.abridged) {
    dashboard.attempt("reading the question", async (client) => {
      const whole = (await client.call("getRun", { id: run.id })).question;
      if (whole?.id !== question.id)
        throw new WardenError("conflict", "that question is over", "look at the run again");
      if (dashboard.state.mode.kind === "list") show(whole);
      return null;
    });
  } else if (questionIn(layoutOf(dashboard.state).pane, question).hasMore) show(question);
  else act(dashboard, run, question);
}

/** It names the question, so that one which has been replaced meanwhile is refused. */
export function answer(verdict: Verdict, always?: true): Answer {
  const [doing, done] = WORDS[verdict];
  return (dashboard, run, question) => {
    dashboard.set({ mode: LIST });
    dashboard.hold();
    dashboard.attempt(doing, async (client) => {
      const request = { id: run.id, body: { question: question.id, ...(always && { always }) } };
      await client.call(verdict, request);
      return `${done} for ${nameOf(run)}: ${abridge(plainLine(question.text), 120)}`;
    });
  };
}

/** The rule allows more than the question asked for, so it too is shown first. */
export const approveAlways: Answer = (dashboard, run, question) => {
  const rule = visibleText(question.rule ?? "");
  confirm(dashboard, `Approve, and allow ${rule} for the rest of ${nameOf(run)}?`, () =>
    answer("approve", true)(dashboard, run, question),
  );
};

export function answerInWords(verdict: Verdict): Answer {
  const [title, hint] =
    verdict === "approve"
      ? ["Approve", "your reply, or what it should bear in mind"]
      : ["Deny", "why not, or what to do instead"];
  return (dashboard, run, question) =>
    askFor(dashboard, { title: `${title} for ${nameOf(run)}`, hint }, async (message) => {
      await dashboard.link.client.call(verdict, { id: run.id, body: { question: question.id, message } });
      return `${WORDS[verdict][1]} for ${nameOf(run)}`;
    });
}
