import { badInput } from "@warden/base";
import { type NewSchedule, OVERLAPS } from "@warden/protocol";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { addPlanOptions, namingFile, type PlanOptions, readPlan } from "../run/plan-options.ts";
import { addRunOptions } from "../run/run-options.ts";
import { TASK_ARGUMENT } from "../run/task.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeNext, scheduleTable } from "../views/schedules.ts";

interface AddOptions
  extends PlanOptions,
    JsonOption,
    Partial<Pick<NewSchedule, "cron" | "at" | "tz" | "overlap">> {
  catchUp?: boolean;
}

const EXAMPLES = `
Examples:
  warden schedule add deps --cron "0 3 * * 1" --project app "update the dependencies"
  warden schedule add backup --cron "30 2 * * *" --tz Europe/Berlin --catch-up -- ./backup.sh
  warden schedule add release --at "2030-01-31 09:00" -- make release

The runs get the daemon's variables and --env, not those of your shell. A task
file is read now, and not again.`;

const CHANGES = [
  {
    name: "pause",
    route: "pauseSchedule",
    does: "start no runs until it is resumed; the missed ones are left out",
  },
  { name: "resume", route: "resumeSchedule", does: "start runs again, from the next time that one is due" },
  { name: "rm", route: "removeSchedule", does: "remove a schedule; its runs stay" },
] as const;

export function addScheduleCommand(program: Command, context: Context): void {
  const schedule = program
    .command("schedule")
    .description("start runs on a cron schedule, or once at a set time");
  const overlap = "what to do if its earlier run is still going when the next is due (default: skip)";
  const adding = schedule
    .command("add")
    .description("add a schedule: give --cron or --at, and then the same as for `warden run`")
    .usage("<name> (--cron <expression> | --at <time>) [options] <prompt> | -- <command...>")
    .argument("<name>", "what to call it: letters, digits and ._-")
    .argument(...TASK_ARGUMENT)
    .optionsGroup("When:")
    .option(
      "--cron <expression>",
      "repeat, as in '0 3 * * 1' for Mondays at 03:00; a sixth field, put first, is seconds",
    )
    .option("--at <time>", "once, at a time such as 23:00, 'in 2h' or '2030-01-31 09:00'")
    .option("--tz <zone>", "a time zone such as Europe/Berlin (default: this machine's)")
    .addOption(new Option("--overlap <rule>", overlap).choices(OVERLAPS))
    .option("--catch-up", "if times were missed while the daemon was down, start one run for them");
  addPlanOptions(addRunOptions(adding))
    .option("--prompt-file <file>", "read the prompt from a file, now; - reads standard input")
    .optionsGroup("Options:")
    .option(...JSON_FLAG)
    .addHelpText("before", EXAMPLES)
    .action((name: string, words: string[], options: AddOptions) => add(context, name, words, options));

  schedule
    .command("ls")
    .description("list the schedules, each with its next time and last outcome")
    .option(...JSON_FLAG)
    .action(async ({ json }: JsonOption) => {
      const { schedules } = await context.client.call("listSchedules");
      if (json) printJson({ schedules });
      else if (schedules.length > 0) print(await scheduleTable(schedules));
      else print("no schedules yet; see `warden schedule add --help`");
    });

  const named = (name: string, does: string): Command =>
    schedule
      .command(name)
      .description(does)
      .argument("<schedule>", "its name")
      .option(...JSON_FLAG);
  for (const { name, route, does } of CHANGES) {
    named(name, does).action(async (id: string, { json }: JsonOption) => {
      const changed = await context.client.call(route, { id });
      if (json) printJson(changed);
      else print(name === "rm" ? `removed the schedule ${changed.name}` : describeNext(changed));
    });
  }
  named("fire", "start its run now, even if it is paused or one is going, and print the id").action(
    async (id: string, { json }: JsonOption) => {
      const run = await context.client.call("fireSchedule", { id });
      if (json) printJson(run);
      else print(run.id);
    },
  );
}

async function add(context: Context, name: string, words: string[], options: AddOptions): Promise<void> {
  // Commander would take the command's first word for the name, and the rest for a prompt.
  if (context.argv.at(-words.length - 2) === "--" && context.argv.at(-words.length - 1) === name) {
    throw badInput("a schedule needs a name, before any `--`", "write `warden schedule add NAME ...`");
  }
  const { cron, at, overlap, catchUp: catch_up } = options;
  const tz = options.tz ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const run = await readPlan(words, context.argv, options);
  const body = { name, cron, at, tz, overlap, catch_up, run, caller: describeCaller(context.target) };
  const added = await Progress.during("checking the run", () =>
    namingFile(options, context.client.call("addSchedule", { body })),
  );
  if (options.json) printJson(added);
  else print(describeNext(added));
}
