import { plainLine } from "@warden/base";
import { findRun } from "@warden/client";
import { describeWatch } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { print, printJson } from "../terminal/print.ts";

interface Options extends JsonOption {
  land?: boolean;
}

const NOTES = `
Examples:
  warden watch fix
  warden watch fix --land

Your environment, with its tokens, is kept in a private file until the watch
ends. The agent spends from the cap of the last run that you started.`;

export function addWatchCommands(program: Command, context: Context): void {
  program
    .command("watch")
    .summary("give a pull request's failed CI and reviews to its agent")
    .description(
      "watch a run's pull request, and give failed CI, review comments and conflicts back to its agent",
    )
    .addHelpText("before", NOTES)
    .argument(...RUN_ARGUMENT)
    .option("--land", "also merge it, once its CI has passed and the repository's rules allow")
    .option("--no-land", "leave the merge to a person, even if it was watched with --land")
    .option(...JSON_FLAG)
    .action((reference: string, options: Options) => watch(context, reference, options));

  program
    .command("unwatch")
    .description("stop watching a pull request")
    .argument(...RUN_ARGUMENT)
    .option(...JSON_FLAG)
    .action((reference: string, options: JsonOption) => unwatch(context, reference, options));
}

async function watch({ client, target }: Context, reference: string, { land, json }: Options): Promise<void> {
  const { id } = await findRun(client, reference);
  const change = await client.call("watch", { id, body: { land, caller: describeCaller(target) } });
  if (json) printJson(change);
  else print(plainLine(`watching ${change.pr?.url}: ${describeWatch(change)}`));
}

async function unwatch({ client }: Context, reference: string, { json }: JsonOption): Promise<void> {
  const change = await client.call("unwatch", { id: (await findRun(client, reference)).id });
  if (json) printJson(change);
  else print(plainLine(`${change.pr?.url ?? change.branch} is not watched`));
}
