import { countOf, isWardenError, toWardenError } from "@warden/base";
import { type Client, findRun, listRuns } from "@warden/client";
import type { Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { duration, JSON_FLAG, type JsonOption, once, RUNS_ARGUMENT, requireOneChoice } from "../options.ts";
import { type Acted, forEachRun, reportErrors } from "../run/for-each-run.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeOutcome } from "../views/outcome.ts";

interface Options extends JsonOption {
  all?: boolean;
  tag?: string;
  grace?: number;
}

const QUEUED_AT_ONCE = 500;

const EXAMPLES = `
Examples:
  warden cancel fix docs
  warden cancel --tag nightly --grace 30s`;

export function addCancelCommand(program: Command, context: Context): void {
  program
    .command("cancel")
    .description("stop runs with all their processes; their work is kept")
    .addHelpText("before", EXAMPLES)
    .argument(...RUNS_ARGUMENT)
    .option("--all", "every open run")
    .option("--tag <tag>", "every open run with this tag", once)
    .option(
      "--grace <duration>",
      "how long its processes get to exit before they are killed (default: 5s)",
      duration,
    )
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
  const queued = runs.filter(({ state }) => state === "queued");
  const others = runs.filter(({ state }) => state !== "queued");
  const { done, errors } = await Progress.during(`stopping ${countOf(runs.length, "run")}`, async () => {
    const first = await cancelQueued(client, queued, body.grace);
    const rest = await forEachRun(others, cancelOne);
    return { done: [...first.done, ...rest.done], errors: [...first.errors, ...rest.errors] };
  });

  if (json) printJson({ runs: done });
  else if (runs.length === 0) print("no open run to cancel");
  else if (done.length > 0) print(done.map((run) => describeOutcome(run, process.stdout)).join("\n"));
  reportErrors(errors);
}

async function cancelQueued(client: Client, runs: Run[], grace: string | undefined): Promise<Acted> {
  const acted: Acted = { done: [], errors: [] };
  for (let first = 0; first < runs.length; first += QUEUED_AT_ONCE) {
    const ids = runs.slice(first, first + QUEUED_AT_ONCE).map(({ id }) => id);
    await client.call("cancelMany", { body: { ids, grace } }).then(
      (reply) => acted.done.push(...reply.runs),
      (error: unknown) => acted.errors.push(toWardenError(error)),
    );
  }
  return acted;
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
