import { abridge, isWardenError, plainLine, WardenError } from "@warden/base";
import { allows, statusOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { askFor, openForm } from "../forms/open-form.ts";
import type { Dashboard } from "../model/dashboard.ts";
import type { Row } from "../model/rows.ts";

export function nameOf({ id, name }: Pick<Run, "id" | "name">): string {
  return abridge(plainLine(name ?? id), 40);
}

export function nameOfRow({ key, run, change }: Row): string {
  return nameOf({ id: key, name: run?.name ?? change?.name ?? null });
}

/** A message and a follow-up share their draft, so that what was typed to a run that has ended goes into its follow-up. */
export function draftOf({ run, change }: Pick<Row, "run" | "change">): string {
  return `for ${change?.id ?? run?.change_id ?? run?.id}`;
}

export function attach(dashboard: Dashboard, run: Run): void {
  dashboard.depart(() => dashboard.link.attach(run));
}

export function send(dashboard: Dashboard, run: Run, interrupt?: true): void {
  const { client } = dashboard.link;
  const form = {
    title: `${interrupt ? "Interrupt" : "Send to"} ${nameOf(run)}`,
    hint: interrupt
      ? "what it is doing is stopped, and it is told this"
      : "it reaches the model at its next request",
    draft: draftOf({ run, change: null }),
  };
  askFor(dashboard, form, async (text) => {
    try {
      const { receipt, detail } = await client.call("send", { id: run.id, body: { text, interrupt } });
      return `${receipt}: ${detail}`;
    } catch (error) {
      const now = isWardenError(error, "conflict") && (await client.call("getRun", { id: run.id }));
      if (!now || !allows("continue", now)) throw error;
      throw new WardenError(
        "conflict",
        `${nameOf(run)} has ended meanwhile`,
        "Esc and then c continues it, with this text",
      );
    }
  });
}

export function takeOver(dashboard: Dashboard, run: Run): void {
  const consequence =
    "It moves into its own interface, with its conversation. A command that it is running is stopped.";
  confirm(dashboard, `Take over ${nameOf(run)}?\n${consequence}`, () =>
    dashboard.attempt(`taking over ${nameOf(run)}`, async (client) => {
      const taken = await client.call("takeover", { id: run.id });
      // That took a while, and keys that are meant for something else by now must not go to the agent.
      const { mode, selected } = dashboard.state;
      if (mode.kind === "list" && selected?.run?.id === run.id) attach(dashboard, taken);
      return `${nameOf(run)} is interactive now; b hands it back`;
    }),
  );
}

export function handBack(dashboard: Dashboard, run: Run): void {
  openForm(dashboard, {
    title: `Hand back ${nameOf(run)}`,
    draft: draftOf({ run, change: null }),
    fields: [{ name: "prompt", label: "Task", hint: "optional; by default it goes on with its task" }],
    async submit({ prompt }) {
      await dashboard.link.client.call("handback", {
        id: run.id,
        body: { prompt: prompt?.trim() ? prompt : undefined },
      });
      return `${nameOf(run)} goes on headless`;
    },
  });
}

export function resume(dashboard: Dashboard, run: Run): void {
  dashboard.hold();
  dashboard.attempt("resuming", async (client) => {
    const { attempt } = await client.call("resume", { id: run.id, body: {} });
    return `${nameOf(run)} is queued for attempt ${attempt}`;
  });
}

export function retry(dashboard: Dashboard, run: Run): void {
  dashboard.hold();
  dashboard.attempt("retrying", async (client) =>
    started(dashboard, await client.call("retry", { id: run.id, body: { caller: dashboard.link.caller() } })),
  );
}

export function cancel(dashboard: Dashboard, run: Run): void {
  confirm(dashboard, `Cancel ${nameOf(run)}?\nIts processes are stopped; its work is kept.`, () =>
    dashboard.attempt(`cancelling ${nameOf(run)}`, async (client) =>
      ended(await client.call("cancel", { id: run.id, body: {} })),
    ),
  );
}

export function finish(dashboard: Dashboard, run: Run): void {
  confirm(dashboard, `Finish ${nameOf(run)}?\nIt ends as succeeded, and its work is delivered.`, () =>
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

export function confirm(dashboard: Dashboard, text: string, act: () => void, warning?: string): void {
  dashboard.set({ mode: { kind: "confirm", text, act, warning } });
}
