import { badInput, closest, type WardenError } from "@warden/base";
import { type AddHelpTextContext, type AddHelpTextPosition, Command, type HelpContext } from "commander";
import { closestOption } from "./closest-option.ts";
import { habitStep } from "./habits.ts";

/** Turns commander's complaints into errors with a next step, and puts a command's examples before its options. */
export class WardenCommand extends Command {
  private introduction = "";

  override createCommand(name?: string): Command {
    return new WardenCommand(name);
  }

  /** Commander would put the text for "before" above the usage. Here it follows the description, before the lists. */
  override addHelpText(
    position: AddHelpTextPosition,
    text: string | ((context: AddHelpTextContext) => string),
  ): this {
    if (typeof text !== "string") return super.addHelpText(position, text);
    if (position !== "before") return super.addHelpText(position, text);
    this.introduction += `${text}\n`;
    return this;
  }

  override helpInformation(context?: HelpContext): string {
    const [usage, description, ...lists] = super.helpInformation(context).split("\n\n");
    return `${usage}\n\n${description}\n${this.introduction}\n${lists.join("\n\n")}`;
  }

  override error(message: string): never {
    // A default subcommand gets the words that named none of its siblings.
    const { parent } = this;
    if (parent && parent.args[0] !== this.name() && message.includes("too many arguments"))
      parent.error(message);
    const names = [];
    for (let command: Command | null = this; command; command = command.parent) names.unshift(command.name());
    const [command, problem] = [names.join(" "), this.explain(message)];
    const option = /^unknown option '(.*)'$/m.exec(problem)?.[1];
    if (option !== undefined && this.takesCommand()) throw this.refuseOption(command, option);
    const step = habitStep(command, problem);
    if (step) throw badInput(problem.replace(/\s\(Did you mean .*/, ""), step);
    throw badInput(problem, `see \`${command} --help\``);
  }

  private takesCommand(): boolean {
    return this.registeredArguments.some((each) => each.variadic && /^(task|command)$/.test(each.name()));
  }

  /** It may be a slip, or belong to a command that was given with no `--` before it. */
  private refuseOption(command: string, typed: string): WardenError {
    const real = this.createHelp()
      .visibleOptions(this)
      .flatMap(({ long }) => long ?? []);
    const meant = closestOption(typed, real);
    const required = this.registeredArguments
      .filter((each) => !each.variadic)
      .map((each) => each.name().toUpperCase());
    const before = this.args.slice(required.length, Math.max(0, this.args.indexOf(typed)));
    // A prompt has spaces in it, and a program's name has none.
    const followsProgram = before.some((word) => !/\s/.test(word));
    const example = [command, ...required, "-- ls -la"].join(" ");
    const dashes = followsProgram
      ? `a command and its own options go after \`--\`, as in \`${example}\`; `
      : "";
    return badInput(
      `unknown option '${typed}'${meant ? ` (Did you mean ${meant}?)` : ""}`,
      `${dashes}see \`${command} --help\``,
    );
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
