import { countOf, isWardenError } from "@warden/base";
import { type Client, findRun, listRuns } from "@warden/client";
import type { Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { duration, JSON_FLAG, type JsonOption, once, RUNS_ARGUMENT, requireOneChoice } from "../options.ts";
import { forEachRun, reportErrors } from "../run/for-each-run.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeOutcome } from "../views/outcome.ts";

interface Options extends JsonOption {
  all?: boolean;
  tag?: string;
  grace?: number;
}

const EXAMPLES = `
Examples:
  warden cancel fix docs
  warden cancel --tag nightly --grace 30s`;

export function addCancelCommand(program: Command, context: Context): void {
  program
    .command("cancel")
    .description("stop runs with all their processes; their work is kept")
    .addHelpText("after", EXAMPLES)
    .argument(...RUNS_ARGUMENT)
    .option("--all", "every open run")
    .option("--tag <tag>", "every open run with this tag", once)
    .option("--grace <duration>", "the time between TERM and KILL (default: 5s)", duration)
    .option(...JSON_FLAG)
    .action((references: string[], options: Options) => cancel(context.client, references, options));
}

async function cancel(
  client: Client,
  references: string[],
  { all = false, tag, grace, json }: Options,
): Promise<void> {
  const isSweep = all || tag !== undefined;
  requireOneChoice("cancel", references, isSweep, "--all or --tag");
  const runs = isSweep
    ? (await listRuns(client, { state: "open", tag })).runs
    : await findAll(client, references);

  const body = { grace: grace === undefined ? undefined : `${grace}ms` };
  const cancelOne = ({ id }: Run): Promise<Run | null> =>
    client.call("cancel", { id, body }).catch((error: unknown) => {
      // One that has just closed by itself is no failure of `--all`.
      if (isSweep && isWardenError(error, "conflict")) return null;
      throw error;
    });
  // The queued ones go first, or each would start in the slot that an earlier cancel has freed.
  const groups = [true, false].map((isQueued) =>
    runs.filter(({ state }) => (state === "queued") === isQueued),
  );
  const results = await Progress.during(`stopping ${countOf(runs.length, "run")}`, async () => {
    const acted = [];
    for (const group of groups) acted.push(await forEachRun(group, cancelOne));
    return acted;
  });

  const done = results.flatMap((result) => result.done);
  if (json) printJson({ runs: done });
  else if (runs.length === 0) print("no open run to cancel");
  else for (const run of done) print(describeOutcome(run, process.stdout));
  reportErrors(results.flatMap(({ errors }) => errors));
}

/** All are found before any is touched, so a slip in one name cancels nothing. */
async function findAll(client: Client, references: string[]): Promise<Run[]> {
  const runs = new Map<string, Run>();
  for (const reference of references) {
    const run = await findRun(client, reference);
    runs.set(run.id, run);
  }
  return [...runs.values()];
}
