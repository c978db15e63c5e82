import type { SpendQuery } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { describeSpend } from "../views/spend.ts";

const EXAMPLES = `
Examples:
  warden spend
  warden spend --project app --since 2030-01-01 --until 2030-01-31`;

export function addSpendCommand(program: Command, context: Context): void {
  program
    .command("spend")
    .summary("show what agents have cost")
    .description("show what agents have cost by UTC day, project and agent, and what is left of the budgets")
    .addHelpText("after", EXAMPLES)
    .option("--since <day>", "the first day, such as 2030-01-31 (default: so that 30 days are shown)")
    .option("--until <day>", "the last day (default: today)")
    .option("--project <name>", "only this project")
    .option("--agent <name>", "only this agent")
    .option(...JSON_FLAG)
    .action(async ({ json, ...query }: SpendQuery & JsonOption) => {
      const report = await context.client.call("spend", { query });
      if (json) printJson(report);
      else print(await describeSpend(report));
    });
}
