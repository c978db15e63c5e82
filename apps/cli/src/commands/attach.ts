import { findRun } from "@warden/client";
import { isSettled, type Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { RUN_ARGUMENT } from "../options.ts";
import { note } from "../terminal/print.ts";
import { describeOutcome } from "../views/outcome.ts";

export function addAttachCommand(program: Command, context: Context): void {
  program
    .command("attach")
    .summary("go to a run's live terminal")
    .description("take an interactive run's terminal, or watch a headless run live; Ctrl-Q leaves")
    .argument(...RUN_ARGUMENT)
    .action(async (reference: string) => attachAndReport(context, await findRun(context.client, reference)));
}

export async function attachAndReport({ client, target }: Context, run: Run): Promise<void> {
  const { attachRun } = await import("@warden/attach");
  await attachRun({ client, target, run });
  // The terminal needs no daemon, which may have gone meanwhile.
  const now = await findRun(client, run.id).catch(() => null);
  if (now && isSettled(now.state)) note(describeOutcome(now, process.stderr));
}
