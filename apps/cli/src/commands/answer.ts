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
    message: "the reply to a question; its first choice by default",
  },
  { name: "deny", done: "denied", does: "refuse", message: "tell the agent why, or what to do instead" },
] as const;

const EXAMPLES = `
\`warden ls\` shows a run that asks as needs_input, and \`warden show\` its question.

Examples:
  warden approve fix
  warden approve fix --always 'Bash(node:*)'
  warden deny fix -m "use the staging database"`;

export function addAnswerCommands(program: Command, context: Context): void {
  for (const { name, done, does, message } of ANSWERS) {
    const command = program
      .command(name)
      .description(`${does} what an agent is asking to do`)
      .addHelpText("after", EXAMPLES)
      .argument(...RUN_ARGUMENT)
      .option("--question <id>", "answer only if this question is still the open one")
      .option("-m, --message <text>", message);
    if (name === "approve")
      command.option(
        "--always [rule]",
        "also allow the like for the rest of this run; by default, by the question's own narrow rule",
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
