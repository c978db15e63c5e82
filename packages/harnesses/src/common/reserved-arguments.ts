import type { ReservedArgument } from "../harness.ts";

/** What to do in place of an argument that several harnesses have. */
export const INSTEAD = {
  protocol: "leave it out, since warden sets how the harness talks to it; `warden events` has its events",
  permissions: "use --permissions, --allow or --plan",
  session: "use `warden continue` or `warden resume`",
  model: "use --model",
  instructions: "use the agent's `instructions` in config.yaml",
  settings: "put that in the harness's own settings, to which warden adds what it needs",
  provider: "put the provider in the harness's own settings, or use --env",
  folder: "use --cwd or --repo; a run has a workspace of its own",
  elsewhere: "use --runtime or --interactive; the work must stay in the run",
  noWork: "leave it out, since the harness would exit without working",
} as const;

export interface ArgumentRules {
  /** Each row has what to do instead, and then the flags in every spelling. */
  reserved: [instead: string, flags: string][];
  /** The allowed flags that take no value, so that a word after one is a prompt or a subcommand. */
  switches: string;
  /** The allowed flags that take any number of values. */
  lists?: string;
  /** Whether `-rVALUE` means `-r VALUE`. */
  joinsShortFlags: boolean;
  /** For a flag that is reserved only with some values. */
  checkValue?(flag: string, value: string): string | null;
}

const STRAY_WORD = "put it after the option that it belongs to, or in the prompt";

/** A flag that the rules do not know is allowed, with at most one value. */
export function findReserved(args: string[], rules: ArgumentRules): ReservedArgument | null {
  const names = (flags: string | undefined, flag: string): boolean =>
    flags?.split(" ").includes(flag) ?? false;
  let awaitsValue: string | null = null;
  for (const [index, argument] of args.entries()) {
    if (argument === "--" || (!argument.startsWith("-") && awaitsValue === null))
      return { argument, instead: STRAY_WORD };
    if (!argument.startsWith("-")) {
      if (!names(rules.lists, awaitsValue ?? "")) awaitsValue = null;
      continue;
    }
    const [flag, joined] = split(argument, rules.joinsShortFlags);
    const [instead] = rules.reserved.find(([, flags]) => names(flags, flag)) ?? [];
    if (instead) return { argument: flag, instead };
    const value = joined ?? args[index + 1] ?? "";
    const forValue = rules.checkValue?.(flag, value);
    if (forValue) return { argument: `${flag} ${value.split("=")[0]}`, instead: forValue };
    awaitsValue = joined === null && !names(rules.switches, flag) ? flag : null;
  }
  return null;
}

function split(argument: string, joinsShortFlags: boolean): [flag: string, value: string | null] {
  if (joinsShortFlags && /^-[^-]./s.test(argument))
    return [argument.slice(0, 2), argument.slice(2).replace(/^=/, "")];
  const at = argument.indexOf("=");
  return at < 0 ? [argument, null] : [argument.slice(0, at), argument.slice(at + 1)];
}
