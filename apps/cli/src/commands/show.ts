import { findRun } from "@warden/client";
import { runFields } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { renderFields } from "../terminal/fields.ts";
import { hintedQuestion } from "../terminal/hints.ts";
import { print, printJson } from "../terminal/print.ts";

export function addShowCommand(program: Command, context: Context): void {
  program
    .command("show")
    .description("show a run's state, cost, branch and open question")
    .argument(...RUN_ARGUMENT)
    .option(...JSON_FLAG)
    .action(async (reference: string, { json }: JsonOption) => {
      const run = await findRun(context.client, reference);
      if (json) return printJson(run);
      const fields = runFields(run);
      for (const field of fields)
        if (field[0] === "question" && field[1]) field[1] = hintedQuestion(String(field[1]));
      print(renderFields(fields));
    });
}
