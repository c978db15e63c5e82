import path from "node:path";
import { badInput, ERROR_CODES } from "@warden/base";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, repeated } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeDryRun, describeRepair } from "../views/repair-report.ts";

interface Options extends JsonOption {
  dryRun?: boolean;
  backupDir?: string;
  salvage?: boolean;
  onConflict: "report" | "abort";
  keep?: string[];
}

const EXAMPLES = `
Examples:
  warden repair agents --dry-run
  warden repair agents --salvage --backup-dir /mnt/backups

Stop the daemon first. \`warden doctor\` gives the command for what it finds.`;

export function addRepairCommands(program: Command, context: Context): void {
  const inspect = program.command("inspect").description("`inspect repair` is another name for `repair`");
  for (const parent of [inspect, program]) {
    const conflict = "report: repair the other collections and list the conflicts; abort: change nothing";
    parent
      .command("repair")
      .summary("verify or repair the store, which holds the records of runs")
      .description("verify or repair the store, with the daemon stopped")
      .command("agents")
      .description("verify the store, back up what is damaged, and repair it; exit 5 if damage remains")
      .addHelpText("before", EXAMPLES)
      .option("--dry-run", "verify everything, and change nothing")
      .option("--backup-dir <dir>", "where repair-backup-<UTC> goes (default: the data directory)")
      .option("--salvage", "allow damaged or missing segments to be replaced")
      .addOption(
        new Option("--on-conflict <action>", conflict).choices(["report", "abort"]).default("report"),
      )
      .option("--keep <record=version>", "your choice for one listed conflict; may be repeated", repeated)
      .option(...JSON_FLAG)
      .action((options: Options) => repair(context, options));
  }
}

async function repair({ offline }: Context, options: Options): Promise<void> {
  const { dryRun, salvage, onConflict, json } = options;
  const backupDir = options.backupDir === undefined ? undefined : path.resolve(options.backupDir);
  const input = { backupDir, salvage, onConflict, keep: parseChoices(options.keep ?? []) };
  const { report, text } = await Progress.during("verifying the store", async ({ update }) => {
    if (dryRun) {
      const verified = await offline.run("dryRun", input, update);
      return { report: verified, text: describeDryRun(verified) };
    }
    const repaired = await offline.run("repair", input, update);
    return { report: repaired, text: describeRepair(repaired) };
  });
  if (json) printJson(report);
  else print(text);
  if (!report.healthy) process.exitCode = ERROR_CODES.store_degraded.exit;
}

function parseChoices(choices: string[]): Record<string, string> {
  const kept = new Map<string, string>();
  for (const choice of choices) {
    // A record can be named by a unique term, which may hold a = of its own.
    const [, record, version] = /^(.+)=([^=]+)$/s.exec(choice) ?? [];
    if (!record || !version)
      throw badInput(`--keep takes RECORD=VERSION, not "${choice}"`, "a dry run lists the versions");
    if ((kept.get(record) ?? version) !== version)
      throw badInput(`--keep names two versions of ${record}`, "choose one");
    kept.set(record, version);
  }
  return Object.fromEntries(kept);
}
