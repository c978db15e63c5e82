import { badInput } from "@warden/base";
import type { RunSpecInput } from "@warden/protocol";
import { readInput } from "./read-input.ts";

export const TASK_ARGUMENT = ["[task...]", "a prompt in quotes, or -- followed by a command"] as const;

/** Commander drops the `--`, which is all that tells a command from a prompt. */
export async function readTask(
  words: string[],
  argv: string[],
  { promptFile, interactive, issue }: { promptFile?: string; interactive?: boolean; issue?: number },
  verb = "run",
): Promise<Pick<RunSpecInput, "prompt" | "command">> {
  const forms = `use \`warden ${verb} "fix the test"\` for a prompt, or \`warden ${verb} -- make test\` for a command`;
  const dashes = argv.findIndex((word, at) => word === "--" && argv.length - at - 1 <= words.length);
  const command = dashes < 0 ? null : argv.slice(dashes + 1);
  const prompts = words.slice(0, words.length - (command?.length ?? 0));
  const [prompt] = prompts;

  const given = [command !== null, prompt !== undefined, promptFile !== undefined].filter(Boolean).length;
  if (given > 1) throw badInput("a run takes one prompt, one --prompt-file or one command", forms);
  if (prompts.length > 1) throw badInput(`a prompt is one argument, and this is ${prompts.length}`, forms);
  if (promptFile !== undefined) return { prompt: await readInput(promptFile) };
  if (prompt !== undefined) return { prompt };
  if (command?.length) return { command };
  if (issue !== undefined && command === null) return {};
  if (interactive && command === null) return { prompt: "" };
  throw badInput("there is nothing to run", forms);
}
