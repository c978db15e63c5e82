import { findRun, readLogs } from "@warden/client";
import type { Run } from "@warden/protocol";
import { runFolder } from "@warden/run-folder/paths";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { count, JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { noteConnection, toJson, writeTo } from "../terminal/print.ts";
import { printFile } from "../terminal/print-file.ts";

interface Options extends JsonOption {
  follow?: boolean;
  tail?: number;
  raw?: boolean;
}

const EXAMPLES = `
Examples:
  warden logs -f fix             watch it until it ends
  warden logs --tail 20 fix      see why it failed`;

export function addLogsCommand(program: Command, context: Context): void {
  program
    .command("logs")
    .description("print a command's exact output, or an agent's transcript")
    .addHelpText("before", EXAMPLES)
    .argument(...RUN_ARGUMENT)
    .option("-f, --follow", "keep printing until the run ends")
    .option("--tail <lines>", "start this many lines before the end", count)
    .option("--raw", "for an interactive run: the bytes that it wrote to its terminal")
    .option(JSON_FLAG[0], 'print {"id", "text"}; with --follow, one such line for each piece')
    .action((reference: string, options: Options) => logs(context, reference, options));
}

async function logs(
  context: Context,
  reference: string,
  { follow, tail, raw, json }: Options,
): Promise<void> {
  const { client } = context;
  const run = await findRun(client, reference);
  const { id } = run;
  const offset = json || tail !== undefined ? undefined : await printFromDisk(context, run, raw);
  const chunks = readLogs(client, id, { follow, tail, raw, offset, onConnection: noteConnection });
  for await (const chunk of json ? asJson(id, chunks, follow) : chunks) await writeTo(process.stdout, chunk);
}

/** The daemon's owner can read the log itself, many times faster. The daemon gives the rest, or says why it cannot. */
async function printFromDisk({ target }: Context, run: Run, raw = false): Promise<number> {
  if (target.kind !== "socket") return 0;
  const { terminal, output } = runFolder(target.dataDir.runs, run.id);
  return printFile(raw && run.interactive ? terminal : output);
}

export async function* asJson(
  id: string,
  chunks: AsyncIterable<Uint8Array>,
  follow = false,
): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const piece = (text: string): string => (follow ? `${toJson({ id, text })}\n` : toJson(text).slice(1, -1));
  // Written in pieces either way, since a log can be larger than memory.
  let opening = follow ? "" : `{"id":"${id}","text":"`;
  for await (const chunk of chunks) {
    yield opening + piece(decoder.decode(chunk, { stream: true }));
    opening = "";
  }
  const rest = decoder.decode();
  yield opening + (rest && piece(rest)) + (follow ? "" : '"}\n');
}
