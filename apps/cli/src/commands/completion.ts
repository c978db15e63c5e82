import { Argument, type Command, Option } from "commander";
import type { Shell } from "../completion/scripts.ts";
import type { Context } from "../context.ts";
import { print } from "../terminal/print.ts";

const SHELLS: Shell[] = ["bash", "zsh", "fish"];

const NOTES = `
It completes commands, options, and the names of runs, projects, schedules,
agents and tokens. Add one line to your shell's start-up file:

  ~/.bashrc                     eval "$(warden completion bash)"
  ~/.zshrc                      eval "$(warden completion zsh)"
  ~/.config/fish/config.fish    warden completion fish | source`;

export function addCompletionCommand(program: Command, context: Context): void {
  program
    .command("completion")
    .description("print the script that gives a shell Tab completion")
    .addArgument(new Argument("<shell>", "the shell to write it for").choices(SHELLS))
    // The scripts call back with these. People save the scripts, so the two must keep their meaning.
    .addOption(new Option("--line <text>", "the command, up to the cursor").hideHelp())
    .addOption(new Option("--replacing <text>", "the end of it that bash will replace").hideHelp())
    .addHelpText("before", NOTES)
    .action(async (shell: Shell, { line, replacing = "" }: { line?: string; replacing?: string }) => {
      if (line === undefined) return print((await import("../completion/scripts.ts")).SCRIPTS[shell]);
      const { answer } = await import("../completion/answer.ts");
      process.stdout.write(await answer(program, context, { shell, line, replacing }));
    });
}
