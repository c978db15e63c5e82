import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG } from "../options.ts";
import type { ServiceOptions } from "../service/actions.ts";

const ACTIONS = [
  { name: "install", does: "start the daemon now and at each login, and check its health from outside" },
  { name: "uninstall", does: "stop the daemon and remove its service; runs go on" },
] as const;

export function addServiceCommand(program: Command, context: Context): void {
  const service = program.command("service").description("run the daemon under systemd or launchd");
  for (const { name, does } of ACTIONS) {
    service
      .command(name)
      .description(does)
      .option("--print", "only show the service's files; change nothing")
      .addOption(
        new Option("--manager <name>", "by default launchd on macOS, and systemd elsewhere").choices([
          "systemd",
          "launchd",
        ]),
      )
      .option(...JSON_FLAG)
      .action(async (options: ServiceOptions) =>
        (await import("../service/actions.ts"))[name](context, options),
      );
  }
}
