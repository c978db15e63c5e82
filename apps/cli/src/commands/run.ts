import type { Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { withAutostart } from "../daemon/autostart.ts";
import { JSON_FLAG, type JsonOption, usageError } from "../options.ts";
import { awaitRuns } from "../run/await-runs.ts";
import { parseBatch } from "../run/batch.ts";
import { describeCaller } from "../run/caller.ts";
import { readInput, sourceName } from "../run/read-input.ts";
import { addRunOptions, type RunOptions, specFrom } from "../run/run-options.ts";
import { readTask } from "../run/task.ts";
import { note, print, printJson, printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { paint } from "../terminal/style.ts";

interface Options extends RunOptions, JsonOption {
  promptFile?: string;
  batch?: string;
  wait?: boolean;
  follow?: boolean;
}

const EXAMPLES = `
Examples:
  warden run "fix the failing test"       Claude Code, on a new branch of this repository
  warden run -i                           Claude Code's own interface, for \`warden attach\`
  warden run --follow -- make test        a command, with its output
  warden run --batch jobs.jsonl --wait    one run for each line`;

const HELD_BECAUSE: Record<string, string> = {
  paused: "the queue is paused until `warden queue resume`; ",
  budget: "it waits, since a daily budget is spent (see `warden spend`); ",
};

export function addRunCommand(program: Command, context: Context): void {
  const command = program
    .command("run")
    .description("dispatch a prompt to an agent, or a command after --")
    .usage("[options] <prompt> | -- <command...>")
    .argument("[task...]");
  addRunOptions(command)
    .option("--prompt-file <file>", "read the prompt from a file; - is standard input")
    .option("--batch <file>", "dispatch one run for each JSON line, all or none; - is standard input")
    .option("--wait", "return when it is over, and exit 0 only if it succeeded")
    .option("-f, --follow", "the same, showing its output meanwhile")
    .option(...JSON_FLAG)
    .addHelpText("after", EXAMPLES)
    .action((words: string[], options: Options) => run(context, words, options));
}

async function run(context: Context, words: string[], options: Options): Promise<void> {
  const { json, batch, follow } = options;
  let runs = await (batch === undefined
    ? dispatchOne(context, words, options)
    : dispatchBatch(context, words, options, batch));
  const ids = runs.map(({ id }) => id);
  for (const warning of new Set(runs.flatMap(({ warnings }) => warnings))) printWarning(warning);

  // While following, stdout is the run's own.
  if (!json) (follow ? note : print)(ids.map((id) => (follow ? `run ${id}` : id)).join("\n"));
  if (follow || options.wait) {
    const followTo = json ? process.stderr : process.stdout;
    runs = await awaitRuns(context.client, ids, follow ? { followTo } : {});
  } else if (!json && process.stderr.isTTY) {
    note(paint("dim", hint(runs), process.stderr));
  }
  if (json) printJson(batch === undefined ? runs[0] : { runs });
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
    throw usageError("--batch takes its prompts and commands from the file", "leave out the other task");
  }
  const { specs, locate } = parseBatch(await readInput(file), sourceName(file), specFrom(options));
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

function hint([first, ...others]: Run[]): string {
  if (!first || others.length > 0)
    return "see them with `warden ls`, or wait for them with `warden wait --all`";
  const held = HELD_BECAUSE[first.waiting_for ?? "slot"] ?? "";
  const branch = first.git ? `its work goes to the branch ${first.git.branch}; ` : "";
  if (first.interactive) return `${held}${branch}go to it with \`warden attach ${first.id}\``;
  return `${held}${branch}watch it with \`warden logs -f ${first.id}\``;
}
