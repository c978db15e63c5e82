import { commandsOf } from "./program.ts";

// A parser is code, so what it takes is found by trying it.
const SAMPLES = ["", "0", "7", "2.5", "30m", "text", "https://example.com", "a".repeat(64)];

/** All of the command line's grammar that a script can depend on. Hidden options are warden's own. */
export function describeCli(program) {
  return Object.fromEntries(commandsOf(program).map(([path, command]) => [path, describeCommand(command)]));
}

function describeCommand(command) {
  const flags = command.options.filter(({ hidden }) => !hidden);
  return {
    aliases: unlessEmpty(command.aliases()),
    default_command: command._defaultCommandName ?? undefined,
    arguments: command.registeredArguments.map((argument) => ({
      name: argument.name(),
      required: argument.required,
      variadic: argument.variadic,
      ...describeValue(argument),
    })),
    flags: Object.fromEntries(flags.map((flag) => [flag.long ?? flag.short, describeFlag(flag)])),
  };
}

function describeFlag(flag) {
  return {
    short: flag.short,
    takes: flag.variadic
      ? "values"
      : flag.required
        ? "a value"
        : flag.optional
          ? "a value or none"
          : "no value",
    required: flag.mandatory || undefined,
    conflicts: unlessEmpty(flag.conflictsWith),
    ...describeValue(flag),
  };
}

function describeValue({ argChoices, parseArg, defaultValue }) {
  if (!parseArg) return { default: defaultValue };
  const accepts = argChoices ?? SAMPLES.filter((sample) => attempt(() => parseArg(sample)) !== undefined);
  const [one] = accepts;
  const twice = attempt(() => parseArg(one, parseArg(one)));
  return {
    default: defaultValue,
    accepts: argChoices || accepts.length < SAMPLES.length ? accepts : undefined,
    repeated: twice === undefined ? "is refused" : Array.isArray(twice) ? "adds" : undefined,
  };
}

function attempt(parse) {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

function unlessEmpty(list) {
  return list.length > 0 ? list : undefined;
}
