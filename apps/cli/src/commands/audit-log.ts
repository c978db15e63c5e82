import { countOf, WardenError } from "@warden/base";
import { type Command, InvalidArgumentError } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { noteOutage, print, printJson } from "../terminal/print.ts";

const load = () => import("@warden/audit-log");
const entriesOf = (count: number): string => countOf(count, "entry", "entries");

const EXAMPLES = `
Examples:
  warden audit-log export audit.jsonl --follow
  warden audit-log verify audit.jsonl`;

export function addAuditLogCommand(program: Command, context: Context): void {
  const auditLog = program
    .command("audit-log")
    .description("keep a tamper-evident log of who did what to each run")
    .addHelpText("before", EXAMPLES);
  auditLog
    .command("export")
    .description("append the entries that the file lacks")
    .argument("<file>", "a JSON Lines file; it is made if it is not there")
    .option("-f, --follow", "go on appending as things happen")
    .option(...JSON_FLAG)
    .action((file: string, options) => exportTo(context, file, options));
  auditLog
    .command("verify")
    .description("check the file's hash chain, with no daemon; exit 1 if a line was changed")
    .argument("<file>", "a file that `export` wrote")
    .option("--head <hash>", "a head hash that was kept elsewhere: the file must still hold that line", hash)
    .option(...JSON_FLAG)
    .action(verify);
}

async function exportTo(
  { client }: Context,
  file: string,
  { follow, json }: JsonOption & { follow?: boolean },
): Promise<void> {
  const report = (done: { appended: number; entries: number; head: string }): void =>
    json
      ? printJson(done)
      : print(`${entriesOf(done.appended)} appended, ${done.entries} in all; head ${done.head}`);
  const onAppend = follow ? report : undefined;
  report(await (await load()).exportLog(client, file, { follow, onAppend, onOutage: noteOutage }));
}

async function verify(file: string, { head, json }: JsonOption & { head?: string }): Promise<void> {
  const result = await (await load()).verifyLog(file, head);
  const { fault } = result;
  if (json) printJson(result);
  else if (!fault) print(`${entriesOf(result.entries)}, unbroken; head ${result.head}`);
  if (!fault) return;
  const nextStep =
    fault.kind === "torn"
      ? "an exporter was cut off; `warden audit-log export` writes that line again"
      : "keep this file, export to a new one, and compare the two";
  throw new WardenError("check_failed", `${file}: ${fault.message}`, nextStep);
}

function hash(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError("Give the 64 hex digits that an earlier verify or export printed.");
}
