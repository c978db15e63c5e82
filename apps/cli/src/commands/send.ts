import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { readInput } from "../run/read-input.ts";
import { print, printJson } from "../terminal/print.ts";

const NOTES = `
Receipts:
  delivered    it is in the agent's conversation
  queued       it waits for an open question, a tool call, or the run's start
  unconfirmed  the harness has not said that it took it

A message is never sent twice, and never answers a question.
\`warden events\` shows what became of it.

Examples:
  warden send fix "leave the public API alone"
  git diff | warden send fix -`;

export function addSendCommand(program: Command, context: Context): void {
  program
    .command("send")
    .summary("steer an agent while it works")
    .description("steer an agent while it works: the text reaches the model at its next request")
    .argument(...RUN_ARGUMENT)
    .argument("<text...>", "what to tell it, or - to read standard input")
    .option(...JSON_FLAG)
    .addHelpText("after", NOTES)
    .action(async (reference: string, words: string[], { json }: JsonOption) => {
      const given = words.join(" ");
      const text = given === "-" ? await readInput(given) : given;
      const { client } = context;
      const { id } = await findRun(client, reference);
      const reply = await client.call("send", { id, body: { text } });
      if (json) printJson(reply);
      else print(`${reply.receipt}: ${reply.detail}`);
    });
}
