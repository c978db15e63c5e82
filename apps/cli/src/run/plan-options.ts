import { badInput, WardenError } from "@warden/base";
import type { BodyInputOf } from "@warden/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";
import { readInput, sourceName } from "./read-input.ts";
import { type RunOptions, specFrom, TASK_HEADING } from "./run-options.ts";
import { readTask } from "./task.ts";

export interface PlanOptions extends RunOptions {
  promptFile?: string;
  tasks?: string;
  agents?: string[];
}

/** Adds the flags with which one command stands for several runs. */
export function addPlanOptions(command: Command): Command {
  const tasks =
    "start a run for each task in a Markdown file, such as each `- [ ]` item; - reads standard input";
  const agents = "give the same prompt to each of these agents, such as claude,codex";
  return command
    .optionsGroup(TASK_HEADING)
    .addOption(new Option("--tasks <file>", tasks).conflicts(["agents", "promptFile", "name"]))
    .addOption(new Option("--agents <names>", agents).argParser(agentNames).conflicts("agent"));
}

/** All that the command line says of its runs, with the text of the task file if it names one. */
export async function readPlan(
  words: string[],
  argv: string[],
  options: PlanOptions,
): Promise<BodyInputOf<"dispatchPlan">> {
  const { tasks, agents } = options;
  if (tasks === undefined) return { ...specFrom(options), ...(await readTask(words, argv, options)), agents };
  if (words.length > 0) {
    throw badInput(
      "--tasks takes its prompts from the file",
      "leave out the other task; text before the file's first task goes to every agent",
    );
  }
  return { ...specFrom(options), tasks: await readInput(tasks, "tasks") };
}

/** The daemon names a line, and only the command line knows of which file. */
export async function namingFile<Reply>({ tasks }: PlanOptions, request: Promise<Reply>): Promise<Reply> {
  try {
    return await request;
  } catch (error) {
    if (tasks === undefined || !(error instanceof WardenError && /^line \d+: /.test(error.message)))
      throw error;
    const nextStep = `${error.nextStep}; no task was dispatched`;
    throw new WardenError(error.code, `${sourceName(tasks)}, ${error.message}`, nextStep);
  }
}

function agentNames(text: string, earlier: string[] = []): string[] {
  const names = text.split(/[,\s]+/).filter(Boolean);
  if (names.length > 0) return [...earlier, ...names];
  throw new InvalidArgumentError("Give the agents' names, such as claude,codex.");
}
