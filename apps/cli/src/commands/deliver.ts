import { plainLine } from "@warden/base";
import { findRun } from "@warden/client";
import { labelOf } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { HEAD_FLAG, JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeWork } from "../views/outcome.ts";

interface Options extends JsonOption {
  push?: boolean;
  pr?: boolean;
  title?: string;
  draft?: boolean;
  publishBase?: boolean;
  verify: boolean;
  head?: string;
}

const EXAMPLES = `
Examples:
  warden deliver fix
  warden deliver fix --pr`;

export function addDeliverCommand(program: Command, context: Context): void {
  program
    .command("deliver")
    .summary("push a run's branch, and open a pull request")
    .description(
      "push a run's branch, or try again after a push that failed. The run must have ended, or be an interactive agent that waits for you",
    )
    .addHelpText("before", EXAMPLES)
    .argument(...RUN_ARGUMENT)
    .option("--pr", "also open a pull request (default: if the run had --pr)")
    .option("--no-pr", "open no pull request")
    .option("--push", "push the branch (default)")
    .option("--no-push", "do not push; only try again to save work that could not be saved")
    .option("--title <text>", "the pull request's title")
    .option("--draft", "open the pull request as a draft")
    .option("--publish-base", "push even if that publishes your own unpushed commits or files")
    .option("--no-verify", "push even if a git hook fails or a secret is found")
    .option(...HEAD_FLAG)
    .option(...JSON_FLAG)
    .action((reference: string, options: Options) => deliver(context, reference, options));
}

async function deliver(
  { client, target }: Context,
  reference: string,
  { push, pr, title, draft, publishBase, verify, head, json }: Options,
): Promise<void> {
  const { id } = await findRun(client, reference);
  const body = {
    push,
    pr,
    title,
    draft,
    publish_base: publishBase,
    verify,
    head,
    caller: describeCaller(target),
  };
  const run = await Progress.during("delivering", () => client.call("deliver", { id, body }));
  if (json) return printJson(run);
  for (const commit of run.published) print(`pushed ${commit.id.slice(0, 10)} ${plainLine(commit.subject)}`);
  print(`${labelOf(run)}: ${describeWork(run) ?? "it left no work"}`);
}
