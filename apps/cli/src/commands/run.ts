import { badInput, countOf } from "@warden/base";
import type { Run } from "@warden/protocol";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { withAutostart } from "../daemon/autostart.ts";
import { parseBatch } from "../run/batch.ts";
import { describeCaller } from "../run/caller.ts";
import { addPlanOptions, namingFile, type PlanOptions, readPlan } from "../run/plan-options.ts";
import { readInput, sourceName } from "../run/read-input.ts";
import { addReportOptions, type ReportOptions, reportDispatch } from "../run/report-dispatch.ts";
import { addRunOptions, specFrom, TASK_HEADING } from "../run/run-options.ts";
import { readTask, TASK_ARGUMENT } from "../run/task.ts";
import { note, print, printJson, printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { planTable } from "../views/plan.ts";

interface Options extends PlanOptions, ReportOptions {
  dryRun?: boolean;
  batch?: string;
}

const EXAMPLES = `
Examples:
  warden run --name fix "fix the failing test"
  warden run --check "npm test" --max-usd 2 --pr "update the changelog"
  warden run --permissions edits --allow "Bash(make:*)" "work without asking"
  warden run --runtime bwrap "try it"     in a sandbox
  warden run -i                           its own interface; Ctrl-Q leaves
  warden run --follow -- make test        a command, with its output
  warden run --tasks backlog.md           one run for each task
  warden run --issue 12 --max-usd 5       from an issue to a pull request
  warden run --after fix "document it"    start from the work of the run fix

It prints the run's id and returns at once. It starts the daemon if none is
running. In a git repository, an agent works in a separate checkout on a new
branch, so your files stay as they are until you merge.`;

export function addRunCommand(program: Command, context: Context): void {
  const command = program
    .command("run")
    .description("start an agent on a prompt, or run a command, in the background")
    .usage("[options] <prompt> | -- <command...>")
    .argument(...TASK_ARGUMENT);
  addRunOptions(command)
    .optionsGroup(TASK_HEADING)
    .option("--prompt-file <file>", "read the prompt from a file; - reads standard input")
    .addOption(
      new Option(
        "--batch <file>",
        "start a run for each line of JSON in a file, or none if a line is wrong; - reads standard input",
      ).conflicts(["tasks", "agents"]),
    );
  addPlanOptions(command).option("--dry-run", "with --tasks or --agents: show the runs, and start none");
  addReportOptions(command)
    .addHelpText("before", EXAMPLES)
    .action((words: string[], options: Options) => run(context, words, options));
}

async function run(context: Context, words: string[], options: Options): Promise<void> {
  const { batch, tasks, agents, dryRun } = options;
  if (tasks !== undefined || agents !== undefined) return runPlan(context, words, options);
  if (dryRun)
    throw badInput("--dry-run shows a plan, and this is none", "give --tasks or --agents, or leave it out");
  const runs = await (batch === undefined
    ? dispatchOne(context, words, options)
    : dispatchBatch(context, words, options, batch));
  await reportDispatch(context, runs, options, batch !== undefined);
}

async function runPlan(context: Context, words: string[], options: Options): Promise<void> {
  const { client, argv, target } = context;
  const body = { ...(await readPlan(words, argv, options)), caller: describeCaller(target) };
  if (options.dryRun) {
    const plan = await namingFile(
      options,
      dispatch(context, () => client.call("previewPlan", { body })),
    );
    for (const warning of plan.warnings) printWarning(warning);
    return options.json ? printJson(plan) : print(await planTable(plan.runs));
  }
  const { runs, tag } = await namingFile(
    options,
    dispatch(context, () => client.call("dispatchPlan", { body })),
  );
  if (!options.json) note(`${countOf(runs.length, "run")} with the tag ${tag}`);
  await reportDispatch(context, runs, options, true);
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
