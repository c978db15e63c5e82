import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { runDetails } from "../views/run-details.ts";

export function addShowCommand(program: Command, context: Context): void {
  program
    .command("show")
    .description("show a run's record")
    .argument(...RUN_ARGUMENT)
    .option(...JSON_FLAG)
    .action(async (reference: string, { json }: JsonOption) => {
      const run = await findRun(context.client, reference);
      if (json) printJson(run);
      else print(runDetails(run));
    });
}
