import type { Command } from "commander";

/** Commander's own goes only one level down, and answers a mistyped name with the whole list. */
export function addHelpCommand(program: Command): void {
  program
    .helpCommand(false)
    .command("help")
    .description("show a command's options and examples")
    .argument("[command...]", "such as `run` or `schedule add`")
    .action((names: string[]) => names.reduce(subcommandOf, program).help());
}

function subcommandOf(parent: Command, name: string): Command {
  return parent.commands.find((each) => each.name() === name) ?? parent.error(`unknown command '${name}'`);
}
