import { findRun, isOnThisMachine } from "@warden/client";
import { labelOf } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { goToRun } from "../run/go-to-run.ts";
import { readInput } from "../run/read-input.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

const NOTES = `
Examples:
  warden takeover fix                      go to it; Ctrl-Q leaves
  warden handback fix "now add the tests"  it goes on by itself
  warden finish fix                        or end it there

The run keeps its conversation, workspace, cap, check and delivery. A command
that the agent is running is stopped. A message or question that waits is kept.`;

export function addTakeoverCommands(program: Command, context: Context): void {
  program
    .command("takeover")
    .summary("work with a background agent in its own interface")
    .description("open a background agent's conversation in its own interface, where it waits for you")
    .argument(...RUN_ARGUMENT)
    .option("-d, --detach", "do not go to its terminal now")
    .option(...JSON_FLAG)
    .addHelpText("before", NOTES)
    .action(async (reference: string, { json, detach }: JsonOption & { detach?: boolean }) => {
      const { client, target } = context;
      const { id } = await findRun(client, reference);
      const run = await Progress.during("taking over", () => client.call("takeover", { id }));
      const canAttach = process.stdin.isTTY && process.stdout.isTTY && isOnThisMachine(target);
      if (json) printJson(run);
      else if (canAttach && !detach) await goToRun(context, run);
      else print(`${labelOf(run)} is interactive now; go to it with \`warden attach ${id}\``);
    });

  program
    .command("handback")
    .summary("let an interactive agent go on in the background")
    .description("let an interactive agent go on in the background, until its work is done")
    .argument(...RUN_ARGUMENT)
    .argument("[prompt...]", "what it is to do, or - to read standard input (default: go on with its task)")
    .option(...JSON_FLAG)
    .addHelpText("before", NOTES)
    .action(async (reference: string, words: string[], { json }: JsonOption) => {
      const given = words.length === 0 ? undefined : words.join(" ");
      const prompt = given === "-" ? await readInput(given) : given;
      const { client } = context;
      const { id } = await findRun(client, reference);
      const run = await Progress.during("handing back", () =>
        client.call("handback", { id, body: { prompt } }),
      );
      if (json) printJson(run);
      else print(`${labelOf(run)} goes on headless; follow it with \`warden logs -f ${id}\``);
    });
}
