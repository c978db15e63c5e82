import { badInput, plainLine } from "@warden/base";
import { findRun } from "@warden/client";
import { labelOf } from "@warden/presentation";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { HEAD_FLAG, JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { print, printJson, printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

interface Options extends JsonOption {
  squash?: boolean;
  force?: boolean;
  into?: string;
  message?: string;
  head?: string;
}

const RESULTS = {
  fast_forward: "is merged, as a fast-forward, into",
  merged: "is merged into",
  squashed: "is squashed into",
  applied: "builds on your uncommitted changes, so it is uncommitted too, in the files of",
  already_merged: "was already in",
};

const EXAMPLES = `
Examples:
  warden merge fix
  warden merge fix --squash --into ~/src/app`;

export function addMergeCommand(program: Command, context: Context): void {
  program
    .command("merge")
    .summary("merge a run's work into your checked-out branch")
    .description(
      "merge a run's work into your checked-out branch, and on a conflict change nothing. The run must have ended, or be an interactive agent that waits for you",
    )
    .addHelpText("before", EXAMPLES)
    .argument(...RUN_ARGUMENT)
    .option("--squash", "make it one new commit")
    .option("--force", "merge even if the run left files in conflict, or did not pass its check")
    .option(
      "--into <dir>",
      "the checkout to merge in (default: the one that you are in, or else the run's repository)",
    )
    .option("-m, --message <text>", "the commit message, if the merge makes a commit")
    .option(...HEAD_FLAG)
    .option(...JSON_FLAG)
    .action((reference: string, options: Options) => merge(context, reference, options));
}

async function merge(
  { client, target }: Context,
  reference: string,
  { squash, force, into, message, head, json }: Options,
): Promise<void> {
  const caller = describeCaller(target);
  if (!caller && into === undefined) {
    throw badInput(
      "the daemon is on another machine, so it cannot merge into a checkout here",
      "push with `warden deliver` and merge that branch, or name a checkout there with --into",
    );
  }
  const run = await findRun(client, reference);
  const merged = await Progress.during("merging", () =>
    client.call("merge", { id: run.id, body: { squash, force, into, message, head, caller } }),
  );
  const { result, branch, checkout, commit } = merged;
  for (const warning of merged.warnings) printWarning(warning);
  if (json) printJson(merged);
  else
    print(
      `${labelOf(run)} ${RESULTS[result]} ${plainLine(`${branch} in ${checkout}`)} (${commit.slice(0, 10)})`,
    );
}
