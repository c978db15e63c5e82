import { ERROR_CODES } from "@warden/base";
import { Client, nodeTransport } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { describeCaller } from "../run/caller.ts";
import { note, printError } from "../terminal/print.ts";

const EXAMPLES = `
Register it with an agent:
  claude mcp add --scope user warden -- warden mcp

It has the access of WARDEN_TOKEN if WARDEN_URL is set, as it is inside a run,
and otherwise yours.`;

export function addMcpCommand(program: Command, context: Context): void {
  program
    .command("mcp")
    .summary("serve warden's tools to an agent, by MCP")
    .description("serve warden's tools to an agent, by MCP on standard input and output")
    .addHelpText("before", EXAMPLES)
    .action(async () => {
      const { target, installation } = context;
      if (process.stdin.isTTY) note("waiting for an MCP client on standard input; see `warden mcp --help`");
      const { serveMcp } = await installation.loadMcp();
      const client = new Client(nodeTransport(target), "mcp");
      serveMcp({ client, caller: () => describeCaller(target) }, (error) => {
        printError(error);
        process.exitCode = ERROR_CODES[error.code].exit;
      });
    });
}
