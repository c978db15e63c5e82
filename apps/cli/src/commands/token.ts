import type { Token } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { note, print, printJson } from "../terminal/print.ts";
import { type Column, renderTable } from "../terminal/table.ts";

const COLUMNS: Column<Token>[] = [
  { title: "NAME", text: ({ name }) => name },
  { title: "ACCESS", text: ({ read_only }) => (read_only ? "read-only" : "full") },
  { title: "CREATED", text: ({ created_at }) => created_at.slice(0, 10) },
  { title: "BY", text: ({ created_by }) => created_by },
];

const EXAMPLES = `
Examples:
  warden token add ci > ci.token
  warden token add wallboard --read-only
  WARDEN_URL=http://127.0.0.1:8765 WARDEN_TOKEN=$(cat ci.token) warden ls`;

export function addTokenCommand(program: Command, context: Context): void {
  const token = program
    .command("token")
    .summary("give scripts and agents access to the daemon")
    .description("give scripts and agents access to the daemon, and take it away")
    .addHelpText("before", EXAMPLES);

  token
    .command("add")
    .description("make a token and print it, this once; its actions are recorded as token:NAME")
    .argument("<name>", "what to call it: letters, digits and ._-")
    .option("--read-only", "it can read everything and change nothing")
    .option(...JSON_FLAG)
    .action(async (name: string, { json, readOnly }: JsonOption & { readOnly?: boolean }) => {
      const issued = await context.client.call("addToken", { body: { name, read_only: readOnly } });
      if (json) return printJson(issued);
      print(issued.token);
      if (process.stdout.isTTY) note("copy it now: warden keeps only its hash");
    });

  token
    .command("ls")
    .description("list the tokens, without their secrets")
    .option(...JSON_FLAG)
    .action(async ({ json }: JsonOption) => {
      const { tokens } = await context.client.call("listTokens");
      if (json) printJson({ tokens });
      else print(await renderTable(COLUMNS, tokens));
    });

  token
    .command("rm")
    .description("revoke a token and cut its open streams; `default` is replaced by a new one")
    .argument("<token>", "its name")
    .option(...JSON_FLAG)
    .action(async (id: string, { json }: JsonOption) => {
      const removed = await context.client.call("removeToken", { id });
      const successor = id === "default" ? "; a new one is in the data directory's file `token`" : "";
      if (json) printJson(removed);
      else print(`revoked the token ${removed.name}${successor}`);
    });
}
