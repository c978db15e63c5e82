import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";

interface Options extends JsonOption {
  detached?: boolean;
}

const NOTES = `
It starts a daemon of its own in a temporary folder. With runs going, it kills
that daemon, freezes tmux, gives it the wrong tmux, damages the store and repairs
it. Your own runs are not touched, no model is called, and nothing is left
behind. It takes about half a minute.`;

export function addDrillCommand(program: Command, context: Context): void {
  program
    .command("drill")
    .summary("prove on this machine that runs survive faults")
    .description("prove on this machine that runs survive faults; exit 1 if they do not")
    .option(...JSON_FLAG)
    .addOption(new Option("--detached").hideHelp())
    .addHelpText("before", NOTES)
    .action(async ({ json, detached }: Options) => {
      // The drill's own process always has a channel to the command that started it.
      if (detached && process.send)
        await (await import("../drill/worker.ts")).serveDrill(context.installation);
      else await (await import("../drill/watch-drill.ts")).watchDrill(context, json);
    });
}
