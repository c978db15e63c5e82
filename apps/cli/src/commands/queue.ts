import type { QueueStatus } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";

const ACTIONS = [
  { name: "status", route: "queue", does: "show how many runs wait, and the slots in use" },
  { name: "pause", route: "pauseQueue", does: "hold queued runs; those that have started go on" },
  {
    name: "resume",
    route: "resumeQueue",
    does: "release queued runs, also those that wait for a usage limit",
  },
] as const;

export function addQueueCommand(program: Command, context: Context): void {
  const queue = program.command("queue").description("look at, hold or release the queue");
  for (const { name, route, does } of ACTIONS) {
    queue
      .command(name, { isDefault: name === "status" })
      .description(does)
      .option(...JSON_FLAG)
      .action(async ({ json }: JsonOption) => {
        const status = await context.client.call(route);
        if (json) printJson(status);
        else print(describe(status));
      });
  }
}

function describe({ paused, queued, active, max_concurrent }: QueueStatus): string {
  return `the queue is ${paused ? "paused" : "open"}: ${queued} queued, ${active} of ${max_concurrent} slots in use`;
}
