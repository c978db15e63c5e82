import { toWardenError } from "@warden/base";
import { type Client, findRun } from "@warden/client";
import { changeStateFields, isTrial, runFields } from "@warden/presentation";
import type { Change, Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { renderFields } from "../terminal/fields.ts";
import { hinted, hintedQuestion } from "../terminal/hints.ts";
import { print, printJson, printWarning } from "../terminal/print.ts";

/** The run's own record must not wait long for a repository that has stopped answering. */
const CHANGE_TIMEOUT_MS = 10_000;

export function addShowCommand(program: Command, context: Context): void {
  program
    .command("show")
    .summary("show a run's state, and what it asks or why it failed")
    .description("show a run's state, cost and branch, and what it asks or why it failed")
    .argument(...RUN_ARGUMENT)
    .option(...JSON_FLAG)
    .action((reference: string, options: JsonOption) => show(context.client, reference, options));
}

async function show(client: Client, reference: string, { json }: JsonOption): Promise<void> {
  const run = await findRun(client, reference);
  const change = await readChange(client, run);
  if (json) return printJson({ ...run, change });
  let fields = runFields(run);
  for (const field of fields)
    if (field[0] === "question" && field[1]) field[1] = hintedQuestion(String(field[1]));
  if (change) {
    const added = changeStateFields({ ...change, detail: change.detail && hinted(change.detail) });
    // The change's line of that name has the address too.
    if (change.pr) fields = fields.filter(([name]) => name !== "pull request");
    fields.splice(
      fields.findIndex(([name]) => name === "branch"),
      0,
      ...added,
    );
  }
  print(renderFields(fields));
}

async function readChange(client: Client, run: Run): Promise<Change | null> {
  if (!run.change_id || isTrial(run)) return null;
  const signal = AbortSignal.timeout(CHANGE_TIMEOUT_MS);
  try {
    return await client.call("getChange", { id: run.id, signal });
  } catch (error) {
    const why = signal.aborted ? "git is taking too long" : toWardenError(error).message;
    printWarning(`its change cannot be read: ${why}`);
    return null;
  }
}
