import { visibleText } from "@warden/base";
import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";

interface Options extends JsonOption {
  question?: string;
  message?: string;
  always?: string | true;
}

const ANSWERS = [
  {
    name: "approve",
    done: "approved",
    does: "allow",
    message: "your answer, if the agent asked a question (default: its first choice)",
  },
  { name: "deny", done: "denied", does: "refuse", message: "tell the agent why, or what to do instead" },
] as const;

const EXAMPLES = `
Examples:
  warden approve fix
  warden approve fix --always 'Bash(node:*)'
  warden deny fix -m "use the staging database"

\`warden ls\` lists a run that is asking as needs_input. Read its question with
\`warden show\` before you answer.`;

export function addAnswerCommands(program: Command, context: Context): void {
  for (const { name, done, does, message } of ANSWERS) {
    const command = program
      .command(name)
      .description(`${does} what an agent is asking to do`)
      .addHelpText("before", EXAMPLES)
      .argument(...RUN_ARGUMENT)
      .option("--question <id>", "answer only if this question is still the open one")
      .option("-m, --message <text>", message);
    if (name === "approve")
      command.option(
        "--always [rule]",
        "also allow whatever matches this rule for the rest of the run (default: the narrow rule that `warden show` offers)",
      );
    command.option(...JSON_FLAG).action(async (reference: string, options: Options) => {
      const { client } = context;
      const { id, question } = await findRun(client, reference);
      // What is reported as answered must be what was answered.
      const { message, always } = options;
      const body = { question: options.question ?? question?.id, message, always };
      const run = await client.call(name, { id, body });
      if (options.json) return printJson(run);
      print(question ? `${done}: ${visibleText(question.text)}` : done);
      const rule = always === true ? question?.rule : always;
      if (rule) print(`allowed for the rest of this run: ${visibleText(rule)}`);
    });
  }
}
