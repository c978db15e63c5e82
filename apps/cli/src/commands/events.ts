import { findRun, readEventPages, readEvents } from "@warden/client";
import type { RunEvent } from "@warden/protocol";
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
    .option("-f, --follow", "keep printing until the run ends")
    .option("--after <seq>", "start after the event with this number", count)
    .option(JSON_FLAG[0], "print one JSON event a line")
    .action(async (reference: string, { follow, after, json }: Options) => {
      const { client } = context;
      const { id } = await findRun(client, reference);
      const print = (events: RunEvent[]): Promise<void> =>
        writeTo(
          process.stdout,
          events.map((event) => `${json ? toJson(event) : eventLine(event)}\n`).join(""),
        );
      if (!follow) for await (const page of readEventPages(client, id, after)) await print(page);
      else
        for await (const event of readEvents(client, id, { follow, after, onConnection: noteConnection }))
          await print([event]);
    });
}
