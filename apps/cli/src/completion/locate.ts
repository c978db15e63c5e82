import type { Argument, Command, Option } from "commander";

/** Where on a command line the next word stands. */
export interface Place {
  command: Command;
  /** The option whose value it is. */
  option?: Option;
  /** Otherwise the argument that it is, if the command takes another. */
  argument?: Argument;
  /** The arguments before it. */
  operands: string[];
  isAfterDashes: boolean;
  /** After `help`, only commands follow. */
  isHelp: boolean;
  dataDir?: string;
}

/** Follows the finished words after `warden` through the program. */
export function locate(program: Command, words: string[]): Place {
  const place: Place = { command: program, operands: [], isAfterDashes: false, isHelp: false };
  for (const word of words) {
    if (place.option) takeValue(place, word);
    else if (place.isAfterDashes || !/^-./.test(word)) takeOperand(place, word);
    else if (word === "--") place.isAfterDashes = true;
    else {
      const [, flag = word, value] = /^(--[^=]+)=(.*)$/s.exec(word) ?? [];
      place.option = optionsOf(place.command).find(
        ({ long, short, required }) => required && (long === flag || short === flag),
      );
      if (value !== undefined) takeValue(place, value);
    }
  }
  const taken = place.command.registeredArguments;
  place.argument = taken[place.operands.length] ?? taken.find(({ variadic }) => variadic);
  return place;
}

/** Those that its help shows, with its parents'. */
export function optionsOf(command: Command): Option[] {
  const help = command.createHelp();
  return [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
}

function takeValue(place: Place, value: string): void {
  if (place.option?.long === "--data-dir") place.dataDir = value;
  place.option = undefined;
}

function takeOperand(place: Place, word: string): void {
  const { command, operands } = place;
  const isFirst = operands.length === 0;
  const subcommand = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
  if (isFirst && word === "help" && command.commands.length > 0) place.isHelp = true;
  else if (isFirst && subcommand) place.command = subcommand;
  else operands.push(word);
}
