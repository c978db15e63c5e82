import { Option } from "commander";

/** How the command line spells one value, and how it is read back from what commander has parsed. */
export interface Flag<Value> {
  options(): Option[];
  read(parsed: object): Value | undefined;
}

/** A flag whose text `parse` turns into its value. */
export function parsedFlag<Value>(
  spelling: string,
  help: string,
  parse: (text: string, earlier: Value | undefined) => Value,
): Flag<Value> {
  return flagFrom(() => new Option(spelling, help).argParser(parse));
}

export function textFlag(spelling: string, help: string): Flag<string> {
  return flagFrom(() => new Option(spelling, help));
}

export function choiceFlag<Value extends string>(
  spelling: string,
  help: string,
  choices: readonly Value[],
): Flag<Value> {
  return flagFrom(() => new Option(spelling, help).choices(choices));
}

/** A flag with no value. With `helpForNo`, it also has a `--no-` form. */
export function switchFlag(spelling: string, help: string, helpForNo?: string): Flag<boolean> {
  const { options, read } = flagFrom<boolean>(() => new Option(spelling, help));
  if (helpForNo === undefined) return { options, read };
  return { options: () => [...options(), new Option(spelling.replace("--", "--no-"), helpForNo)], read };
}

/** The same flag, with its value converted once the whole command line has been parsed. */
export function converted<From, To>({ options, read }: Flag<From>, convert: (value: From) => To): Flag<To> {
  return {
    options,
    read(parsed) {
      const value = read(parsed);
      return value === undefined ? undefined : convert(value);
    },
  };
}

// Each command gets options of its own, and a command that has none of these flags makes none.
function flagFrom<Value>(make: () => Option): Flag<Value> {
  return { options: () => [make()], read: (parsed) => Reflect.get(parsed, make().attributeName()) };
}
