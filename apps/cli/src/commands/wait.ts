import { findRun } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { duration, JSON_FLAG, type JsonOption, RUNS_ARGUMENT, requireOneChoice } from "../options.ts";
import { awaitRuns } from "../run/await-runs.ts";
import { printJson } from "../terminal/print.ts";

interface Options extends JsonOption {
  all?: boolean;
  timeout?: number;
}

const EXAMPLES = `
Examples:
  warden wait fix && warden merge fix
  warden wait --all --timeout 1h`;

export function addWaitCommand(program: Command, context: Context): void {
  program
    .command("wait")
    .summary("wait for runs to end")
    .description("wait until runs are closed or interrupted; exit 0 only if all succeeded")
    .addHelpText("after", EXAMPLES)
    .argument(...RUNS_ARGUMENT)
    .option("--all", "every run that is open now")
    .option("--timeout <duration>", "give up after this long, with exit code 124", duration)
    .option(...JSON_FLAG)
    .action(async (references: string[], { all = false, timeout, json }: Options) => {
      requireOneChoice("wait", references, all, "--all");
      const { client } = context;
      const ids = [];
      for (const reference of references) ids.push((await findRun(client, reference)).id);
      const runs = await awaitRuns(client, all ? "open" : ids, { timeoutMs: timeout });
      if (json) printJson({ runs });
    });
}
