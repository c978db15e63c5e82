import { findRun, readEvents } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { count, JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { noteConnection, toJson, writeTo } from "../terminal/print.ts";
import { eventLine } from "../views/event-line.ts";

interface Options extends JsonOption {
  follow?: boolean;
  after?: number;
}

export function addEventsCommand(program: Command, context: Context): void {
  program
    .command("events")
    .description("print a run's states, tool calls and costs, as events")
    .argument(...RUN_ARGUMENT)
    .option("-f, --follow", "go on until the run is over")
    .option("--after <seq>", "start after the event with this number", count)
    .option(JSON_FLAG[0], "print one JSON event a line")
    .action(async (reference: string, { follow, after, json }: Options) => {
      const { client } = context;
      const { id } = await findRun(client, reference);
      for await (const event of readEvents(client, id, { follow, after, onConnection: noteConnection })) {
        await writeTo(process.stdout, `${json ? toJson(event) : eventLine(event)}\n`);
      }
    });
}
