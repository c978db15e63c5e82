import { draftOf, nameOfRow, started } from "../keys/actions.ts";
import type { Dashboard } from "../model/dashboard.ts";
import type { Values } from "../model/form.ts";
import { type Row, runIdOf } from "../model/rows.ts";
import { openForm } from "./open-form.ts";
import { optionFields, optionsOf, taskOf } from "./options.ts";

/** A follow-up stays in its run's runtime, so the form does not offer one. */
export function followUp(dashboard: Dashboard, row: Row): void {
  const { client, caller } = dashboard.link;
  const { run, change } = row;
  const id = runIdOf(row);
  const hasAgent = change ? change.agent !== "shell" : !run?.command;
  const isCommand = ({ prompt = "" }: Values): boolean => !hasAgent || prompt.startsWith("!");
  const { agent, model, permissions, check, pr, maxUsd, timeout } = optionFields("as before", isCommand);
  const hint = hasAgent ? "what to do next, or ! and a shell command" : "the shell command to run next";
  const canPropose = change ? change.remote?.has_forge && change.pr?.state !== "open" : run?.git;
  openForm(dashboard, {
    title: `Continue ${nameOfRow(row)}`,
    draft: draftOf(row),
    fields: [
      { name: "prompt", label: "Task", hint },
      ...[agent, model, permissions],
      ...(change || run?.git ? [check] : []),
      ...(canPropose ? [pr] : []),
      ...[maxUsd, timeout],
    ],
    async submit(values) {
      const body = {
        ...taskOf(values.prompt ?? "", isCommand(values)),
        ...optionsOf(values),
        caller: caller(),
      };
      return started(dashboard, await client.call("continue", { id, body }));
    },
  });
}
