import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { RUN_ARGUMENT } from "../options.ts";
import { goToRun } from "../run/go-to-run.ts";

export function addAttachCommand(program: Command, context: Context): void {
  program
    .command("attach")
    .summary("go to a run's live terminal")
    .description("take an interactive run's terminal, or watch a headless run live; Ctrl-Q leaves")
    .argument(...RUN_ARGUMENT)
    .action(async (reference: string) => goToRun(context, await findRun(context.client, reference)));
}
