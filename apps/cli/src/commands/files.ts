import { badInput, formatSize, plainText, visibleText } from "@warden/base";
import { type Client, findRun } from "@warden/client";
import { labelOf } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { note, print, printJson, writeTo } from "../terminal/print.ts";

const EXAMPLES = `
Examples:
  warden files audit
  warden files audit out/report.md > report.md`;

export function addFilesCommand(program: Command, context: Context): void {
  program
    .command("files")
    .summary("list or print the ignored files that a run wrote")
    .description("list the git-ignored files that a run wrote and warden kept, or print one")
    .addHelpText("before", EXAMPLES)
    .argument(...RUN_ARGUMENT)
    .argument("[path]", "the file to print, from the top of the workspace")
    .option(...JSON_FLAG)
    .action((reference: string, path: string | undefined, { json }: JsonOption) => {
      if (path === undefined) return listFiles(context.client, reference, json);
      if (json)
        throw badInput("--json is for the list, and a file is printed as it is", "leave out one of the two");
      return printFile(context.client, reference, path);
    });
}

async function listFiles(client: Client, reference: string, json = false): Promise<void> {
  const run = await findRun(client, reference);
  const listing = await client.call("files", { id: run.id });
  if (json) return printJson(listing);
  const rows = [
    ...listing.files.map(({ path, size }) => [formatSize(size), path]),
    ...listing.dropped.map(({ path, why }) => ["dropped", `${path} (${why})`]),
  ];
  if (rows.length === 0) return note(`${labelOf(run)} wrote no ignored file`);
  const width = Math.max(...rows.map(([size = ""]) => size.length));
  print(
    rows
      .map(
        ([size = "", name = ""]) => `${size.padStart(width)}  ${visibleText(name).replaceAll("\n", "\\n")}`,
      )
      .join("\n"),
  );
}

async function printFile(client: Client, reference: string, path: string): Promise<void> {
  const { id } = await findRun(client, reference);
  const { body } = await client.open("files", { id, query: { path } });
  const decoder = new TextDecoder();
  // A terminal would obey escape sequences in what an agent wrote.
  for await (const chunk of body)
    await writeTo(
      process.stdout,
      process.stdout.isTTY ? plainText(decoder.decode(chunk, { stream: true })) : chunk,
    );
}
