import { badInput } from "@warden/base";
import type { Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { withAutostart } from "../daemon/autostart.ts";
import { parseBatch } from "../run/batch.ts";
import { describeCaller } from "../run/caller.ts";
import { readInput, sourceName } from "../run/read-input.ts";
import { addReportOptions, type ReportOptions, reportDispatch } from "../run/report-dispatch.ts";
import { addRunOptions, type RunOptions, specFrom } from "../run/run-options.ts";
import { readTask, TASK_ARGUMENT } from "../run/task.ts";
import { Progress } from "../terminal/progress.ts";

interface Options extends RunOptions, ReportOptions {
  promptFile?: string;
  batch?: string;
}

const EXAMPLES = `
It prints the run's id and returns, and starts the daemon if none is running.
In a git repository, a prompt gets a branch and a workspace of its own.

Examples:
  warden run --name fix "fix the failing test"
  warden run --agent codex --max-usd 2 --pr "update the changelog"
  warden run -i                           Claude Code's own interface
  warden run --follow -- make test        a command, with its output
  warden run --batch jobs.jsonl --wait    one run for each line`;

export function addRunCommand(program: Command, context: Context): void {
  const command = program
    .command("run")
    .description("dispatch a prompt to an agent, or a command after --")
    .usage("[options] <prompt> | -- <command...>")
    .argument(...TASK_ARGUMENT);
  addRunOptions(command)
    .option("--prompt-file <file>", "read the prompt from a file; - is standard input")
    .option("--batch <file>", "dispatch one run for each JSON line, all or none; - is standard input");
  addReportOptions(command)
    .addHelpText("after", EXAMPLES)
    .action((words: string[], options: Options) => run(context, words, options));
}

async function run(context: Context, words: string[], options: Options): Promise<void> {
  const { batch } = options;
  const runs = await (batch === undefined
    ? dispatchOne(context, words, options)
    : dispatchBatch(context, words, options, batch));
  await reportDispatch(context.client, runs, options, batch !== undefined);
}

async function dispatchOne(context: Context, words: string[], options: Options): Promise<Run[]> {
  const task = await readTask(words, context.argv, options);
  const body = { ...specFrom(options), ...task, caller: describeCaller(context.target) };
  return [await dispatch(context, () => context.client.call("dispatch", { body }))];
}

async function dispatchBatch(
  context: Context,
  words: string[],
  options: Options,
  file: string,
): Promise<Run[]> {
  if (words.length > 0 || options.promptFile !== undefined) {
    throw badInput("--batch takes its prompts and commands from the file", "leave out the other task");
  }
  const { specs, locate } = parseBatch(await readInput(file, "batch"), sourceName(file), specFrom(options));
  const body = { runs: specs, caller: describeCaller(context.target) };
  try {
    return (await dispatch(context, () => context.client.call("dispatchBatch", { body }))).runs;
  } catch (error) {
    throw locate(error);
  }
}

function dispatch<Reply>(context: Context, request: () => Promise<Reply>): Promise<Reply> {
  return withAutostart(context, () => Progress.during("dispatching", request));
}
