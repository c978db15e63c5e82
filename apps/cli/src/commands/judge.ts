import path from "node:path";
import { badInput, plainLine, WardenError } from "@warden/base";
import { findRun } from "@warden/client";
import { describeVerdict } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { type Command, InvalidArgumentError } from "commander";
import type { Context } from "../context.ts";
import { dollars, JSON_FLAG, type JsonOption, moment, RUN_ARGUMENT } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { note, noteOutage, print, printError, toJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

interface Options extends JsonOption {
  follow?: boolean;
  since?: number;
  check?: string | false;
  model?: string;
  url?: string;
  maxUsdPerDay?: number;
}

const EXAMPLES = `
Examples:
  warden judge fix --check "npm test"
  warden judge --follow --since 1d`;

export function addJudgeCommand(program: Command, context: Context): void {
  program
    .command("judge")
    .summary("have a model review runs that have ended")
    .description("have a model give its verdict on a closed run, or on each agent's run that has none yet")
    .addHelpText("before", EXAMPLES)
    .argument("[run]", RUN_ARGUMENT[1])
    .option("-f, --follow", "go on judging runs as they end")
    .option(
      "--since <when>",
      "skip the runs that ended before this: a UTC day such as 2030-01-31, or a duration ago such as 12h",
      moment,
    )
    .option(
      "--check <command>",
      "check the run's branch with this shell command (default: the run's own result); if it fails, the verdict is fail",
    )
    .option("--no-check", "count no check, even if the run or config.yaml has one")
    .option("--model <model>", "the judge's model (default: judge.model in config.yaml)")
    .option("--url <url>", "its Messages API (default: judge.url, or $ANTHROPIC_BASE_URL)", url)
    .option("--max-usd-per-day <amount>", "the judge's own daily budget, in dollars (default: 5)", dollars)
    .option(JSON_FLAG[0], 'print {"run_id", "verdict", "reasons", …}, one line for each run')
    .action((reference: string | undefined, options: Options) => judgeRuns(context, reference, options));
}

async function judgeRuns(context: Context, reference: string | undefined, options: Options): Promise<void> {
  const { follow, since, json } = options;
  if (reference !== undefined && (follow || since !== undefined)) {
    throw badInput("--follow and --since are for judging many runs", "leave out the run, or that option");
  }
  const [{ Judge, judgeBacklog }, { loadSettings }] = await Promise.all([
    import("@warden/judge"),
    import("@warden/settings"),
  ]);
  const { client, dataDir, target } = context;
  const { judge: configured, prices } = loadSettings(dataDir);
  const judge = new Judge(client, {
    prices,
    follow,
    onOutage: noteOutage,
    caller: describeCaller(target),
    folder: path.join(dataDir.root, "judge"),
    model: options.model ?? configured.model,
    url: options.url ?? configured.url,
    check: options.check ?? configured.check,
    maxUsdPerDay: options.maxUsdPerDay ?? configured.max_usd_per_day,
  });

  if (reference !== undefined) {
    const run = await findRun(client, reference);
    return printVerdict(await Progress.during(`judging ${run.id}`, () => judge.judge(run)), json);
  }
  let isAny = false;
  for await (const { run, error } of judgeBacklog(
    judge,
    since === undefined ? "" : new Date(since).toISOString(),
  )) {
    isAny = true;
    if (!error) printVerdict(run, json);
    else {
      printError(
        new WardenError(error.code, `run ${run.id} was not judged: ${error.message}`, error.nextStep),
      );
      process.exitCode = 1;
    }
  }
  if (!isAny) note("no agent's run awaits a verdict");
}

function printVerdict({ id, name, verdicts }: Run, json: boolean | undefined): void {
  for (const verdict of verdicts.slice(-1)) {
    print(
      json ? toJson({ run_id: id, ...verdict }) : `${plainLine(name ?? id)}: ${describeVerdict(verdict)}`,
    );
  }
}

function url(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("Give an http or https URL.");
}
