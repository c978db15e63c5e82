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

interface Body {
  grace: string | undefined;
}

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
  const body = { grace: grace === undefined ? undefined : `${grace}ms` };
  const { done, errors } = isSweep
    ? await sweep(client, tag, body)
    : await cancelNamed(client, await findAll(client, references), body);

  if (json) printJson({ runs: done });
  else if (done.length > 0) print(done.map((run) => describeOutcome(run, process.stdout)).join("\n"));
  else if (errors.length === 0) print("no open run to cancel");
  reportErrors(errors);
}

// In both cases the queued runs go first, or each would start in the slot that an earlier cancel has freed.
function cancelNamed(client: Client, runs: Run[], body: Body): Promise<Acted> {
  const cancelOne = ({ id }: Run): Promise<Run> => client.call("cancel", { id, body });
  return Progress.during(`stopping ${countOf(runs.length, "run")}`, async () => {
    const first = await forEachRun(
      runs.filter(({ state }) => state === "queued"),
      cancelOne,
    );
    const rest = await forEachRun(
      runs.filter(({ state }) => state !== "queued"),
      cancelOne,
    );
    return { done: [...first.done, ...rest.done], errors: [...first.errors, ...rest.errors] };
  });
}

async function sweep(client: Client, tag: string | undefined, body: Body): Promise<Acted> {
  const { total } = await listRuns(client, { state: "open", tag, limit: 1 });
  const cancelOne = ({ id }: Run): Promise<Run | null> =>
    client.call("cancel", { id, body }).catch((error: unknown) => {
      // One that has just closed by itself is no failure of `--all`.
      if (isWardenError(error, "conflict")) return null;
      throw error;
    });
  return Progress.during(`stopping ${countOf(total, "run")}`, async () => {
    const first = await cancelQueued(client, { ...body, tag });
    const { runs } = await listRuns(client, { state: "open", tag });
    // Even if the store takes no writes, the runs that are at work can be stopped.
    const rest = await forEachRun(
      runs.filter(({ state }) => first.errors.length === 0 || state !== "queued"),
      cancelOne,
    );
    return { done: [...first.done, ...rest.done], errors: [...first.errors, ...rest.errors] };
  });
}

async function cancelQueued(client: Client, body: Body & { tag?: string }): Promise<Acted> {
  const done: Run[] = [];
  try {
    for (;;) {
      const { runs, left } = await client.call("cancelQueued", { body });
      done.push(...runs);
      if (left === 0) return { done, errors: [] };
    }
  } catch (error) {
    return { done, errors: [toWardenError(error)] };
  }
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
