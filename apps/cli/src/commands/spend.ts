import { dayOf, parseDuration } from "@warden/base";
import type { SpendQuery } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, moment } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { describeSpend } from "../views/spend.ts";

const EXAMPLES = `
Examples:
  warden spend
  warden spend --since 7d
  warden spend --project app --since 2030-01-01 --until 2030-01-31`;

export function addSpendCommand(program: Command, context: Context): void {
  program
    .command("spend")
    .summary("show what agents have cost")
    .description(
      "show what agents have cost by UTC day, project and agent, and what is left of the budgets and subscriptions",
    )
    .addHelpText("before", EXAMPLES)
    .option(
      "--since <when>",
      "the first day to show, such as 2030-01-31, or 7d for a week ago (default: show 30 days)",
    )
    .option("--until <day>", "the last day (default: today)")
    .option("--project <name>", "only this project")
    .option("--agent <name>", "only this agent")
    .option(...JSON_FLAG)
    .action(async ({ json, since, ...rest }: SpendQuery & JsonOption) => {
      const report = await context.client.call("spend", {
        query: { ...rest, since: since && firstDay(since) },
      });
      if (json) printJson(report);
      else print(await describeSpend(report));
    });
}

/** The daemon checks a day. A bare number is left to it too, since no one means seconds here. */
function firstDay(since: string): string {
  return /[a-z]$/i.test(since) && parseDuration(since) !== null ? dayOf(moment(since)) : since;
}
