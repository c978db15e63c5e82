import { supportOf, usd } from "@warden/presentation";
import type { AgentInfo } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<AgentInfo>[] = [
  { title: "NAME", text: ({ name }) => name },
  { title: "HARNESS", text: ({ harness }) => harness },
  { title: "INSTALLED", text: ({ installed }) => (installed ? "yes" : "no") },
  { title: "MODEL", text: ({ model }) => model ?? "", minWidth: 12, priority: 5 },
  { title: "CAP", text: ({ max_usd }) => (max_usd === null ? "" : usd(max_usd)), priority: 4 },
  { title: "PERMISSIONS", text: ({ permissions }) => permissions ?? "", priority: 2 },
  { title: "SUPPORTS", text: ({ capabilities }) => supportOf(capabilities), minWidth: 20, priority: 3 },
  { title: "INSTRUCTIONS", text: ({ instructions }) => instructions ?? "", minWidth: 16, priority: 1 },
];

export function addAgentCommand(program: Command, context: Context): void {
  program
    .command("agent")
    .description("list the agents that `run --agent` takes")
    .command("ls", { isDefault: true })
    .description("list the built-in agents and those of config.yaml")
    .option(...JSON_FLAG)
    .action(async ({ json }: JsonOption) => {
      const reply = await context.client.call("listAgents");
      if (json) printJson(reply);
      else print(await renderTable(COLUMNS, reply.agents));
    });
}
