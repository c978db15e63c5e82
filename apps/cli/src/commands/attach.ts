import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { RUN_ARGUMENT } from "../options.ts";
import { goToRun } from "../run/go-to-run.ts";

export function addAttachCommand(program: Command, context: Context): void {
  program
    .command("attach")
    .summary("go to a run's live terminal")
    .description(
      "go to the terminal of a run that was started with -i, or watch any other run live. Ctrl-Q leaves, and the run goes on",
    )
    .argument(...RUN_ARGUMENT)
    .action(async (reference: string) => goToRun(context, await findRun(context.client, reference)));
}
