import type { Destination, VisitResult } from "@warden/attach";
import { badInput } from "@warden/base";
import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { RUN_ARGUMENT } from "../options.ts";
import { note, printWarning } from "../terminal/print.ts";

type Attach = typeof import("@warden/attach");

const WHERE = `
A workspace is a run's own checkout. While the run is going, you share it with
the agent. After that you get a new checkout of its branch. Either way, what you
change is saved on that branch.`;

const EXEC_NOTES = `
Examples:
  warden exec fix -- npm test
  warden exec fix -- sh -c 'npm run dev -- --port $WARDEN_PORT'
${WHERE} It exits with the command's code.`;

export function addWorkspaceCommands(program: Command, context: Context): void {
  async function goIn(
    reference: string,
    enter: (attach: Attach, destination: Destination) => Promise<VisitResult>,
  ): Promise<void> {
    const { client, target } = context;
    const [run, attach] = await Promise.all([findRun(client, reference), import("@warden/attach")]);
    const { code, saved, warnings } = await enter(attach, { client, target, run });
    process.exitCode = code;
    for (const line of attach.describeVisit({ saved, warnings: [] })) note(line);
    for (const warning of warnings) printWarning(warning);
  }

  program
    .command("exec")
    .summary("run a command in a run's workspace")
    .description("run a command in a run's workspace, and in its sandbox if it has one")
    .usage("<run> -- <command...>")
    .argument(...RUN_ARGUMENT)
    .argument("[command...]", "-- and then a command")
    .addHelpText("before", EXEC_NOTES)
    .action((reference: string, command: string[]) => {
      if (!command[0]) {
        const forms = `use \`warden exec ${reference} -- make test\`, or \`warden shell ${reference}\``;
        throw badInput("there is nothing to run", forms);
      }
      return goIn(reference, (attach, destination) => attach.execInWorkspace(destination, command));
    });

  program
    .command("shell")
    .summary("open a shell in a run's workspace")
    .description("open a shell in a run's workspace, and in its sandbox if it has one")
    .argument(...RUN_ARGUMENT)
    .addHelpText("before", WHERE)
    .action((reference: string) => goIn(reference, (attach, destination) => attach.openShell(destination)));

  program
    .command("edit")
    .summary("open your editor in a run's workspace")
    .description("open $VISUAL or $EDITOR in a run's workspace")
    .argument(...RUN_ARGUMENT)
    .addHelpText("before", WHERE)
    .action((reference: string) => goIn(reference, (attach, destination) => attach.openEditor(destination)));
}
