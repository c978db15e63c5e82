import { type Client, findRun } from "@warden/client";
import { describeNoChange } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { HEAD_FLAG, JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { note, printJson, writeTo } from "../terminal/print.ts";
import { diffForTerminal } from "../views/diff.ts";

interface Options extends JsonOption {
  stat?: boolean;
  binary?: boolean;
  run?: boolean;
  head?: string;
}

const EXAMPLES = `
Examples:
  warden diff --stat fix
  warden diff --binary fix | git apply`;

export function addDiffCommand(program: Command, context: Context): void {
  program
    .command("diff")
    .summary("show what a run has changed")
    .description("show what merging a run's branch would change. This works while the run is going, too")
    .addHelpText("before", EXAMPLES)
    .argument(...RUN_ARGUMENT)
    .option("--stat", "only the files, and how much of each changed")
    .option("--binary", "with the content of binary files, for `git apply`")
    .option("--run", "only what this run did, without other runs on its branch")
    .option(...HEAD_FLAG)
    .option(...JSON_FLAG)
    .action((reference: string, options: Options) => diff(context.client, reference, options));
}

async function diff(
  client: Client,
  reference: string,
  { stat, binary, json, head, run: isPart }: Options,
): Promise<void> {
  const run = await findRun(client, reference);
  const request = { id: run.id, query: { stat, binary, json, head, run: isPart } };
  if (json) return printJson(await client.call("diff", request));

  const { body } = await client.open("diff", request);
  let isEmpty = true;
  for await (const chunk of process.stdout.isTTY ? diffForTerminal(body) : body) {
    isEmpty &&= chunk.length === 0;
    await writeTo(process.stdout, chunk);
  }
  if (isEmpty && process.stderr.isTTY)
    note(run.git?.head ? hinted(describeNoChange(run)) : "it has changed no file that git tracks");
}
