import { findRun, latestWithTag } from "@warden/client";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { duration, JSON_FLAG, type JsonOption, once, RUNS_ARGUMENT, requireOneChoice } from "../options.ts";
import { awaitRuns } from "../run/await-runs.ts";
import { printJson } from "../terminal/print.ts";

interface Options extends JsonOption {
  all?: boolean;
  idle?: boolean;
  tag?: string;
  timeout?: number;
}

const EXAMPLES = `
Examples:
  warden wait fix && warden merge fix
  warden wait fix --idle                an interactive agent's turn
  warden wait --tag nightly
  warden wait --all --timeout 1h`;

export function addWaitCommand(program: Command, context: Context): void {
  program
    .command("wait")
    .summary("wait for runs to end")
    .description("wait until runs have ended or are interrupted; exit 0 only if all succeeded")
    .addHelpText("before", EXAMPLES)
    .argument(...RUNS_ARGUMENT)
    .option("--all", "every run that is open now")
    .addOption(
      new Option("--tag <tag>", "every run that has this tag, unless it has been retried or continued")
        .argParser(once)
        .conflicts("all"),
    )
    .option("--idle", "also return when an interactive agent has ended its turn")
    .option("--timeout <duration>", "give up after this long, with exit code 124", duration)
    .option(...JSON_FLAG)
    .action(async (references: string[], { all = false, idle, tag, timeout, json }: Options) => {
      requireOneChoice("wait", references, all || tag !== undefined, "--all or --tag");
      const { client } = context;
      const ids = tag === undefined ? [] : (await latestWithTag(client, tag)).map(({ id }) => id);
      for (const reference of references) ids.push((await findRun(client, reference)).id);
      const runs = await awaitRuns(client, all ? "open" : ids, { timeoutMs: timeout, untilIdle: idle });
      if (json) printJson({ runs });
    });
}
