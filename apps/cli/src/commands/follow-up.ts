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
Examples:
  warden continue fix "add a test for the empty case"
  warden continue fix --wait -- npm run format
  warden continue fix --from-pr
  warden continue fix --agent codex "finish the migration"
  warden retry fix --model opus --max-usd 5

An option that you leave out keeps its value from the earlier run, in place of
the default shown below. Only --env must be given again. With --agent, another
agent takes over the branch, and gets the task and a summary of the work so far,
but not the earlier --model.`;

export function addFollowUpCommands(program: Command, context: Context): void {
  const follow = program
    .command("continue")
    .summary("ask for more after a run has ended, on the same branch")
    .description(
      "ask for more after a run has ended. The new run has the same branch, conversation and pull request",
    )
    .usage("[options] <run> <prompt> | <run> -- <command...>")
    .argument(...RUN_ARGUMENT)
    .argument(...TASK_ARGUMENT)
    .option("--prompt-file <file>", "read the prompt from a file; - reads standard input")
    .option("--from-pr", "give the agent the pull request's failed CI and unanswered comments");
  addChanges(follow).action(async (reference: string, words: string[], options: Options) => {
    const { fromPr, promptFile } = options;
    const isBare = fromPr && words.length === 0 && promptFile === undefined;
    const task = isBare ? {} : await readTask(words, context.argv, options, "continue RUN");
    await dispatch(context, "continue", reference, options, { ...task, from_pr: fromPr });
  });

  const retry = program
    .command("retry")
    .summary("start a run's task again from the beginning")
    .description(
      "start the task of a run that has ended again, on a new branch. With another --agent, it stays on the same branch",
    )
    .argument(...RUN_ARGUMENT);
  addChanges(retry).action((reference: string, options: Options) =>
    dispatch(context, "retry", reference, options, {}),
  );
}

function addChanges(command: Command): Command {
  addRunOptions(command, optionsWhere({ changeable: true }));
  command.option("--no-interactive", "run it in the background, even if the earlier run had a terminal");
  return addReportOptions(command).addHelpText("before", NOTES);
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
