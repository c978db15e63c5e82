import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { readInput } from "../run/read-input.ts";
import { print, printJson } from "../terminal/print.ts";

const NOTES = `
Examples:
  warden send fix "leave the public API alone"
  warden send fix --interrupt "not the whole suite, only auth.test.ts"
  git diff | warden send fix -

It prints one of these:
  delivered    it is in the agent's conversation
  queued       it waits for an open question, a tool call, or the run's start
  unconfirmed  the agent has not said that it received it

A message is never sent twice, and never answers a question.
\`warden events\` shows what became of it.`;

export function addSendCommand(program: Command, context: Context): void {
  program
    .command("send")
    .summary("send a message to an agent while it works")
    .description("send a message to an agent while it works. The model gets it with its next request")
    .argument(...RUN_ARGUMENT)
    .argument("<text...>", "what to tell it, or - to read standard input")
    .option(
      "--interrupt",
      "stop its current reply or tool call first, and withdraw any question that it has asked",
    )
    .option(...JSON_FLAG)
    .addHelpText("before", NOTES)
    .action(
      async (
        reference: string,
        words: string[],
        { json, interrupt }: JsonOption & { interrupt?: boolean },
      ) => {
        const given = words.join(" ");
        const text = given === "-" ? await readInput(given) : given;
        const { client } = context;
        const { id } = await findRun(client, reference);
        const reply = await client.call("send", { id, body: { text, interrupt } });
        if (json) printJson(reply);
        else print(`${reply.receipt}: ${reply.detail}`);
      },
    );
}
