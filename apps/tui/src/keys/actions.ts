import { abridge, badInput, plainLine } from "@warden/base";
import { allows, statusOf } from "@warden/presentation";
import type { Question, Run } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import { newForm } from "../model/form.ts";
import { layoutOf, questionIn } from "../model/layout.ts";
import { LIST } from "../model/state.ts";

export type Verdict = "approve" | "deny";

const WORDS = { approve: ["approving", "approved"], deny: ["denying", "denied"] } as const;

function nameOf({ id, name }: Run): string {
  return abridge(plainLine(name ?? id), 40);
}

/** A run that is over has no terminal, so its pane is enlarged instead. */
export function attach(dashboard: Dashboard, run: Run): void {
  if (!allows("attach", run)) dashboard.set({ isZoomed: !dashboard.state.isZoomed });
  else dashboard.depart(() => dashboard.link.attach(run));
}

/** A question that the pane cut short is shown whole before it can be approved. */
export function whenRead(dashboard: Dashboard, run: Run, act: (question: Question) => void): void {
  const { question } = run;
  if (!question) return;
  if (questionIn(layoutOf(dashboard.state).pane, question).hasMore)
    dashboard.set({ mode: { kind: "review", run, question } });
  else act(question);
}

/** It names the question, so that one which has been replaced meanwhile is refused. */
export function answer(dashboard: Dashboard, verdict: Verdict, run: Run, question: Question): void {
  const [doing, done] = WORDS[verdict];
  dashboard.set({ mode: LIST });
  dashboard.attempt(doing, async (client) => {
    await client.call(verdict, { id: run.id, body: { question: question.id } });
    return `${done} for ${nameOf(run)}: ${abridge(plainLine(question.text), 120)}`;
  });
}

export function answerInWords(dashboard: Dashboard, verdict: Verdict, run: Run, question: Question): void {
  const [title, hint] =
    verdict === "approve"
      ? ["Approve", "your reply, or what it should bear in mind"]
      : ["Deny", "why not, or what to do instead"];
  askFor(dashboard, `${title} for ${nameOf(run)}`, hint, async (message) => {
    await dashboard.link.client.call(verdict, { id: run.id, body: { question: question.id, message } });
    return `${WORDS[verdict][1]} for ${nameOf(run)}`;
  });
}

export function send(dashboard: Dashboard, run: Run): void {
  askFor(dashboard, `Send to ${nameOf(run)}`, "it reaches the model at its next request", async (text) => {
    const { receipt, detail } = await dashboard.link.client.call("send", { id: run.id, body: { text } });
    return `${receipt}: ${detail}`;
  });
}

export function continueRun(dashboard: Dashboard, run: Run): void {
  const { client, caller } = dashboard.link;
  const hint = run.command
    ? "the shell command to run next"
    : "what to do next, on its branch and in its conversation";
  askFor(dashboard, `Continue ${nameOf(run)}`, hint, async (text) => {
    const task = run.command ? inShell(text) : { prompt: text };
    return started(
      dashboard,
      await client.call("continue", { id: run.id, body: { ...task, caller: caller() } }),
    );
  });
}

export function inShell(script: string): { command: string[] } {
  return { command: ["sh", "-c", script] };
}

export function resumeOrRetry(dashboard: Dashboard, run: Run): void {
  const { id } = run;
  if (allows("resume", run)) {
    dashboard.attempt("resuming", async (client) => {
      const { attempt } = await client.call("resume", { id, body: {} });
      return `${nameOf(run)} is queued for attempt ${attempt}`;
    });
  } else {
    dashboard.attempt("retrying", async (client) =>
      started(dashboard, await client.call("retry", { id, body: { caller: dashboard.link.caller() } })),
    );
  }
}

export function cancel(dashboard: Dashboard, run: Run): void {
  confirm(dashboard, `Cancel ${nameOf(run)}? Its processes are stopped; its work is kept.`, () =>
    dashboard.attempt(`cancelling ${nameOf(run)}`, async (client) =>
      ended(await client.call("cancel", { id: run.id, body: {} })),
    ),
  );
}

export function finish(dashboard: Dashboard, run: Run): void {
  confirm(dashboard, `Finish ${nameOf(run)}? It ends as succeeded, and its work is delivered.`, () =>
    dashboard.attempt(`finishing ${nameOf(run)}`, async (client) =>
      ended(await client.call("finish", { id: run.id })),
    ),
  );
}

export function started(dashboard: Dashboard, run: Run): string {
  dashboard.expect(run);
  return [`dispatched ${nameOf(run)}`, ...run.warnings.map((warning) => `warning: ${warning}`)].join("\n");
}

function ended(run: Run): string {
  return `${nameOf(run)}: ${statusOf(run)}`;
}

export function askFor(
  dashboard: Dashboard,
  title: string,
  hint: string,
  submit: (text: string) => Promise<string>,
): void {
  const form = newForm(title, [{ label: "Message", hint }], async ([text = ""]) => {
    if (text.trim() === "") throw badInput("the message is empty", "type it, or press Esc");
    return submit(text);
  });
  dashboard.set({ mode: { kind: "form", form } });
}

export function confirm(dashboard: Dashboard, text: string, act: () => void): void {
  dashboard.set({ mode: { kind: "confirm", text, act } });
}
