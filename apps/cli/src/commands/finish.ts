import { findRun, waitForRuns } from "@warden/client";
import { isSettled } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUN_ARGUMENT } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeOutcome } from "../views/outcome.ts";

export function addFinishCommand(program: Command, context: Context): void {
  program
    .command("finish")
    .summary("end an interactive run whose work is done")
    .description(
      "say that an interactive run's work is done. Its check runs, if it has one, and its work is saved",
    )
    .argument(...RUN_ARGUMENT)
    .option(...JSON_FLAG)
    .action(async (reference: string, { json }: JsonOption) => {
      const { client } = context;
      const { id } = await findRun(client, reference);
      const finished = await Progress.during("finishing", () => client.call("finish", { id }));
      const [run = finished] = isSettled(finished.state)
        ? []
        : await Progress.during("checking", () => waitForRuns(client, [id], {}));
      if (json) printJson(run);
      else print(describeOutcome(run, process.stdout));
      if (run.state !== "succeeded") process.exitCode = 1;
    });
}
