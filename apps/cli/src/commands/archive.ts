import path from "node:path";
import { countOf, formatSize, WardenError } from "@warden/base";
import type { ArchiveReport } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printError, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

export function addArchiveCommand(program: Command, context: Context): void {
  program
    .command("archive")
    .summary("bundle old runs' folders now")
    .description("do the nightly archive now: bundle old runs' folders, and compress old bundles")
    .option("--as-of <date>", "as if today were this UTC day, such as 2026-03-31")
    .option(...JSON_FLAG)
    .action(async ({ asOf, json }: JsonOption & { asOf?: string }) => {
      const report = await Progress.during("archiving", () =>
        context.client.call("archive", { body: { as_of: asOf } }),
      );
      if (json) printJson(report);
      else describe(report);
      if (report.problems.length > 0) process.exitCode = 1;
    });
}

function describe({ as_of, bundles, problems }: ArchiveReport): void {
  for (const { file, runs, bytes } of bundles)
    print(
      `${path.basename(file)}: ${runs === 0 ? "compressed" : `${countOf(runs, "run")} added`}, ${formatSize(bytes)}`,
    );
  for (const { error, next_step } of problems) printError(new WardenError("internal", error, next_step));
  if (bundles.length + problems.length === 0)
    print(`nothing to archive as of ${as_of}: a run is bundled on the second UTC day after it ends`);
}
