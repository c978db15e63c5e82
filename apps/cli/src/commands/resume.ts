import { formatDuration } from "@warden/base";
import { type Client, findRun, listRuns } from "@warden/client";
import { labelOf } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { duration, JSON_FLAG, type JsonOption, RUN_ARGUMENT, requireOneChoice } from "../options.ts";
import { forEachRun, reportErrors } from "../run/for-each-run.ts";
import { print, printJson } from "../terminal/print.ts";

interface Options extends JsonOption {
  all?: boolean;
  interval?: number;
}

// Agents that all start at once can swamp a machine that has just booted, and hit a rate limit together.
const DEFAULT_INTERVAL_MS = 2000;

const NOTES = `
A run is interrupted when its process is gone and left no exit status, as after
a reboot. For a closed run, see \`warden continue\` and \`warden retry\`.`;

export function addResumeCommand(program: Command, context: Context): void {
  program
    .command("resume")
    .summary("start an interrupted run again")
    .description("start an interrupted run again, in the same workspace and conversation")
    .addHelpText("before", NOTES)
    .argument("[run]", RUN_ARGUMENT[1])
    .option("--all", "every interrupted run, oldest first")
    .option("--interval <duration>", "with --all: the time between starts (default: 2s)", duration)
    .option(...JSON_FLAG)
    .action((reference: string | undefined, options: Options) => resume(context.client, reference, options));
}

async function resume(client: Client, reference: string | undefined, options: Options): Promise<void> {
  const { all = false, interval = DEFAULT_INTERVAL_MS, json } = options;
  requireOneChoice("resume", reference === undefined ? [] : [reference], all, "--all");
  const runs =
    reference === undefined
      ? (await listRuns(client, { state: "interrupted" })).runs.reverse()
      : [await findRun(client, reference)];

  const { done, errors } = await forEachRun(runs, async (run, index) => {
    const delayMs = index * interval;
    const resumed = await client.call("resume", { id: run.id, body: { delay: `${delayMs}ms` } });
    const when = delayMs > 0 ? `, to start in ${formatDuration(delayMs)}` : "";
    if (!json) print(`${labelOf(run)} is queued for attempt ${resumed.attempt}${when}`);
    return resumed;
  });
  if (json && (all || done[0])) printJson(all ? { runs: done } : done[0]);
  if (!json && runs.length === 0) print("no run is interrupted");
  reportErrors(errors);
}
