import { badInput, closest } from "@warden/base";
import { Command } from "commander";
import { habitStep } from "./habits.ts";

/** Turns commander's complaints into errors with a next step. */
export class WardenCommand extends Command {
  override createCommand(name?: string): Command {
    return new WardenCommand(name);
  }

  override error(message: string): never {
    // A default subcommand gets the words that named none of its siblings.
    const { parent } = this;
    if (parent && parent.args[0] !== this.name() && message.includes("too many arguments"))
      parent.error(message);
    const names = [];
    for (let command: Command | null = this; command; command = command.parent) names.unshift(command.name());
    const [command, problem] = [names.join(" "), this.explain(message)];
    const step = habitStep(command, problem);
    if (step) throw badInput(problem.replace(/\s\(Did you mean .*/, ""), step);
    throw badInput(problem, `see \`${command} --help\``);
  }

  // To commander, a mistyped subcommand is a stray argument wherever its parent has an action of its own.
  private explain(message: string): string {
    if (this.commands.length === 0 || !message.includes("too many arguments"))
      return message.replace(/^error: /, "");
    const [typed = ""] = this.args;
    const meant = closest(
      typed,
      this.commands.map((command) => command.name()),
    );
    return `unknown command '${typed}'${meant ? ` (Did you mean ${meant}?)` : ""}`;
  }
}
