import { countOf } from "@warden/base";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { examine } from "../doctor/examine.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeFindings } from "../views/findings.ts";
import { describeChecks } from "../views/health-report.ts";

interface Options extends JsonOption {
  reconcileMembership?: boolean;
  notify?: boolean;
}

export function addDoctorCommand(program: Command, context: Context): void {
  program
    .command("doctor")
    .summary("check that warden is healthy, and say what to fix")
    .description("check the daemon, the store, tmux and the disk; exit 1 if a check fails")
    .option(
      "--reconcile-membership",
      "with the daemon stopped: give each run the project whose repository it used",
    )
    .option("--notify", "also send each new failure and recovery to the `notify` targets of config.yaml")
    .option(...JSON_FLAG)
    .action((options: Options) => (options.reconcileMembership ? reconcile : doctor)(context, options));
}

async function doctor(context: Context, { json, notify }: Options): Promise<void> {
  const report = await Progress.during("checking", ({ update }) => examine(context, update));
  if (json) printJson(report);
  else print([describeChecks(report.checks), ...describeFindings(report.findings)].join("\n\n"));
  if (!report.healthy) process.exitCode = 1;
  if (notify)
    await (await import("../doctor/notify-outside.ts")).notifyFromOutside(context.dataDir, report.checks);
}

async function reconcile({ offline }: Context, { json }: Options): Promise<void> {
  const result = await Progress.during("verifying the store", ({ update }) =>
    offline.run("reconcileMembership", {}, update),
  );
  if (json) return printJson(result);
  print(`${countOf(result.assigned.length, "run")} assigned, ${result.ambiguous.length} ambiguous`);
  for (const id of result.ambiguous) print(`${id}  several projects have its repository`);
}
