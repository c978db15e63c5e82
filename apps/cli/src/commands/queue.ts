import type { QueueStatus } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";

const ACTIONS = [
  { name: "status", route: "queue", does: "show how many runs are waiting, and how many are going" },
  { name: "pause", route: "pauseQueue", does: "start no more runs; those that have started go on" },
  {
    name: "resume",
    route: "resumeQueue",
    does: "start queued runs again, even those that wait for a usage limit",
  },
] as const;

export function addQueueCommand(program: Command, context: Context): void {
  const queue = program.command("queue").description("show, pause or resume the queue of runs");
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
