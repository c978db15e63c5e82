import fs from "node:fs";
import { badInput, countOf, ERROR_CODES } from "@warden/base";
import type { ConfigReport } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { note, print, printError, printJson, printWarning } from "../terminal/print.ts";

const NOTES = `
Examples:
  warden config check
  warden config check new-config.yaml

\`warden daemon restart\` makes the same check before it stops anything.`;

export function addConfigCommand(program: Command, context: Context): void {
  program
    .command("config")
    .description("check config.yaml")
    .command("check")
    .description("list all that is wrong in config.yaml; exit 2 if a daemon would refuse it")
    .argument("[file]", "another file to check, before you put it in place")
    .option(...JSON_FLAG)
    .addHelpText("before", NOTES)
    .action((file: string | undefined, options: JsonOption) => check(context, file, options));
}

async function check(context: Context, file: string | undefined, { json }: JsonOption): Promise<void> {
  if (file !== undefined && !fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    throw badInput(`${file} is not a file`, "give a file's path, or none to check the data directory's");
  const { checkConfig } = await import("../config/check-config.ts");
  // A name such as /dev/stdin would mean something else in the process that does the check.
  const report = await checkConfig(context, { draft: file && fs.realpathSync(file) });
  if (!report.valid) process.exitCode = ERROR_CODES.bad_input.exit;
  if (json) return printJson(report);
  for (const { detail, next_step } of report.problems) printError(badInput(detail, next_step));
  for (const { detail, next_step } of report.warnings) printWarning(detail, next_step);
  for (const key of report.unchecked) note(`the names in "${key}" can be checked only while the daemon runs`);
  print(summaryOf(report));
}

function summaryOf({ file, exists, valid, problems, warnings }: ConfigReport): string {
  if (!valid) return `${file} has ${countOf(problems.length, "problem")}`;
  if (!exists) return `there is no ${file}, so the defaults apply`;
  return `${file} is valid${warnings.length > 0 ? `, with ${countOf(warnings.length, "warning")}` : ""}`;
}
