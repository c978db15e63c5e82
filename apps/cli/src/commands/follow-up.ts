import { findRun } from "@warden/client";
import type { BodyInputOf } from "@warden/protocol";
import { optionsWhere } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { RUN_ARGUMENT } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { addReportOptions, type ReportOptions, reportDispatch } from "../run/report-dispatch.ts";
import { addRunOptions, type RunOptions, specFrom } from "../run/run-options.ts";
import { readTask, TASK_ARGUMENT } from "../run/task.ts";
import { Progress } from "../terminal/progress.ts";

interface Options extends RunOptions, ReportOptions {
  promptFile?: string;
  fromPr?: boolean;
}

const NOTES = `
An option that is left out is as in the earlier run, except --env, whose values
are never kept. With --agent, another agent takes over the branch, and is given
the task and a digest of the work. It does not get the earlier agent's --model.

Examples:
  warden continue fix "add a test for the empty case"
  warden continue fix --wait -- npm run format
  warden continue fix --from-pr
  warden continue fix --agent codex "finish the migration"
  warden retry fix --model opus --max-usd 5`;

export function addFollowUpCommands(program: Command, context: Context): void {
  const follow = program
    .command("continue")
    .summary("follow up a closed run, on its branch")
    .description("follow up a closed run on its branch, conversation and pull request")
    .usage("[options] <run> <prompt> | <run> -- <command...>")
    .argument(...RUN_ARGUMENT)
    .argument(...TASK_ARGUMENT)
    .option("--prompt-file <file>", "read the prompt from a file; - is standard input")
    .option("--from-pr", "hand the agent what is failing or unanswered on the pull request");
  addChanges(follow).action(async (reference: string, words: string[], options: Options) => {
    const { fromPr, promptFile } = options;
    const isBare = fromPr && words.length === 0 && promptFile === undefined;
    const task = isBare ? {} : await readTask(words, context.argv, options, "continue RUN");
    await dispatch(context, "continue", reference, options, { ...task, from_pr: fromPr });
  });

  const retry = program
    .command("retry")
    .summary("run a closed run's task again")
    .description("run a closed run's task again: on a new branch, or with another --agent on the same one")
    .argument(...RUN_ARGUMENT);
  addChanges(retry).action((reference: string, options: Options) =>
    dispatch(context, "retry", reference, options, {}),
  );
}

function addChanges(command: Command): Command {
  addRunOptions(command, optionsWhere({ changeable: true }));
  command.option("--no-interactive", "run it headless, though the earlier run had a terminal");
  return addReportOptions(command).addHelpText("after", NOTES);
}

async function dispatch(
  context: Context,
  route: "continue" | "retry",
  reference: string,
  options: Options,
  task: BodyInputOf<"continue">,
): Promise<void> {
  const { client, target } = context;
  const { id } = await findRun(client, reference);
  const body = { ...specFrom(options), ...task, caller: describeCaller(target) };
  const run = await Progress.during("dispatching", () => client.call(route, { id, body }));
  await reportDispatch(context, [run], options);
}
