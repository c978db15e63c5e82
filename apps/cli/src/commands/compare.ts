import { type Client, compareChanges } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, once, RUNS_ARGUMENT } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { comparisonTable } from "../views/comparison.ts";

interface Options extends JsonOption {
  tag?: string;
}

const EXAMPLES = `
Examples:
  warden compare first-try second-try
  warden compare --tag login`;

export function addCompareCommand(program: Command, context: Context): void {
  program
    .command("compare")
    .summary("compare changes side by side")
    .description("compare the changes of these runs: agent, check, cost, time, size and verdicts")
    .addHelpText("before", EXAMPLES)
    .argument(...RUNS_ARGUMENT)
    .option("--tag <tag>", "every change with this tag", once)
    .option(...JSON_FLAG)
    .action((references: string[], options: Options) => compare(context.client, references, options));
}

async function compare(client: Client, runs: string[], { tag, json }: Options): Promise<void> {
  const changes = await Progress.during("looking at the branches", () =>
    compareChanges(client, { runs, tag }),
  );
  if (json) printJson({ changes });
  else print(await comparisonTable(changes));
}
