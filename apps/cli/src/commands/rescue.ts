import type { Command } from "commander";
import type { Context } from "../context.ts";
import { count, duration, JSON_FLAG, RUN_ARGUMENT, RUNS_ARGUMENT } from "../options.ts";

const load = () => import("../rescue/actions.ts");

export function addRescueCommand(program: Command, context: Context): void {
  const rescue = program
    .command("rescue")
    .summary("see and stop runs with no daemon, store or tmux")
    .description("see and stop runs when the daemon, the store or tmux is broken");
  rescue
    .command("ls")
    .description("list the runs that have a folder or a pane, and whether each is alive")
    .option("--all", "every finished one too, and not only the latest")
    .option(...JSON_FLAG)
    .action(async (options) => (await load()).list(context.dataDir, options));
  rescue
    .command("logs")
    .description("print a run's output, from its folder or the archive")
    .argument(...RUN_ARGUMENT)
    .option("--tail <lines>", "start this many lines before the end", count)
    .option(JSON_FLAG[0], 'print {"id", "text"}')
    .action(async (reference, options) => (await load()).logs(context.dataDir, reference, options));
  rescue
    .command("kill")
    .description(
      "end runs with all their processes; the daemon later saves their work and records them as cancelled",
    )
    .argument("<runs...>", RUNS_ARGUMENT[1])
    .option("--grace <duration>", "the time between TERM and KILL (default: 5s)", duration)
    .option(...JSON_FLAG)
    .action(async (references, options) => {
      context.refuseInRun("kill runs; it can cancel its own children");
      await (await load()).kill(context.dataDir, references, options);
    });
  rescue
    .command("reap")
    .description("end the panes and processes of finished runs, by pid; live runs go on")
    .option(
      "--all",
      "also the panes in warden's tmux server that belong to no run (without it: only a pile of them in a wedged server)",
    )
    .option(...JSON_FLAG)
    .action(async (options) => {
      context.refuseInRun("end the panes of other runs");
      await (await load()).reap(context.dataDir, options);
    });
}
