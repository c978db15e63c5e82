import type { RunSpec } from "./api/requests.ts";

/** How one option of `run` passes to the runs that come from a run. */
interface Rules<Value> {
  /** An `agent` option is refused for a command, and a `workspace` option for a run that has no workspace. */
  for: "any" | "agent" | "workspace";
  /**
   * What a child run gets.
   * - `own`: only what it asks for.
   * - `inherited`: its parent's value. It may ask for no other, except `narrowest`.
   * - `confined`: what a rule of its own in the daemon's `admission/children` allows.
   */
  child: "own" | "inherited" | "confined";
  narrowest?: Value;
  /**
   * What `continue` and `retry` use when it is left out. A retry always repeats the prompt or the command.
   * - `kept`: what the earlier run asked for. An `agent` option is not kept for a command that follows an agent.
   * - `derived`: a value that the daemon works out from the earlier run, in `admission/planning/follow-up.ts`.
   * - `dropped`: nothing.
   */
  followUp: "kept" | "derived" | "dropped";
  /** Whether `continue` and `retry` take it as an option. */
  changeable: boolean;
  /** It means something only to the agent that it was given for, so it does not pass to another. */
  staysWithAgent?: true;
}

export type RunOption = keyof RunSpec;

export const RUN_OPTIONS = {
  command: { for: "any", child: "own", followUp: "dropped", changeable: false },
  prompt: { for: "any", child: "own", followUp: "dropped", changeable: false },
  name: { for: "any", child: "own", followUp: "derived", changeable: true },
  after: { for: "any", child: "confined", followUp: "derived", changeable: false },
  tags: { for: "any", child: "own", followUp: "kept", changeable: true },
  tag: { for: "any", child: "own", followUp: "kept", changeable: true },
  env: { for: "any", child: "confined", followUp: "dropped", changeable: true },
  agent: { for: "any", child: "confined", followUp: "derived", changeable: true },
  model: { for: "agent", child: "own", followUp: "kept", changeable: true, staysWithAgent: true },
  permissions: { for: "agent", child: "confined", followUp: "kept", changeable: true },
  allow: { for: "agent", child: "confined", followUp: "kept", changeable: true },
  plan: { for: "agent", child: "own", followUp: "derived", changeable: true },
  // A follow-up reads no path again. It gets the copies that the earlier run has kept.
  attach: { for: "agent", child: "confined", followUp: "dropped", changeable: true },
  agent_args: { for: "agent", child: "confined", followUp: "kept", changeable: true, staysWithAgent: true },
  interactive: { for: "any", child: "own", followUp: "kept", changeable: true },
  max_usd: { for: "agent", child: "confined", followUp: "kept", changeable: true },
  timeout: { for: "any", child: "own", followUp: "kept", changeable: true },
  keep_alive: { for: "any", child: "own", followUp: "kept", changeable: false },
  max_restarts: { for: "any", child: "own", followUp: "kept", changeable: false },
  runtime: { for: "any", child: "confined", followUp: "derived", changeable: false },
  image: { for: "any", child: "inherited", followUp: "derived", changeable: false },
  network: { for: "any", child: "confined", followUp: "derived", changeable: false },
  allow_hosts: { for: "any", child: "confined", followUp: "derived", changeable: true },
  project: { for: "any", child: "confined", followUp: "derived", changeable: false },
  repo: { for: "any", child: "confined", followUp: "derived", changeable: false },
  cwd: { for: "any", child: "confined", followUp: "derived", changeable: false },
  issue: { for: "workspace", child: "confined", followUp: "dropped", changeable: false },
  include_dirty: { for: "workspace", child: "confined", followUp: "kept", changeable: false },
  base: { for: "workspace", child: "confined", followUp: "kept", changeable: false },
  push: { for: "workspace", child: "confined", followUp: "derived", changeable: true },
  pr: { for: "workspace", child: "confined", followUp: "derived", changeable: true },
  watch: { for: "workspace", child: "confined", followUp: "derived", changeable: true },
  land: { for: "workspace", child: "confined", followUp: "derived", changeable: true },
  publish_base: {
    for: "workspace",
    child: "inherited",
    narrowest: false,
    followUp: "kept",
    changeable: true,
  },
  title: { for: "workspace", child: "own", followUp: "derived", changeable: true },
  draft: { for: "workspace", child: "own", followUp: "kept", changeable: true },
  check: { for: "workspace", child: "confined", followUp: "kept", changeable: true },
  fix: { for: "workspace", child: "own", followUp: "kept", changeable: true },
} as const satisfies { [Name in RunOption]: Rules<RunSpec[Name]> };

type Wanted = Partial<Rules<unknown>>;

/** The options whose rules include those of `Where`. */
export type OptionWhere<Where extends Wanted> = {
  [Name in RunOption]: (typeof RUN_OPTIONS)[Name] extends Where ? Name : never;
}[RunOption];

/** The options whose rules include those of `where`, in the order of the table. */
export function optionsWhere<const Where extends Wanted>(where: Where): OptionWhere<Where>[] {
  return Object.entries<Record<string, unknown>>(RUN_OPTIONS)
    .filter(([, rules]) => Object.entries(where).every(([rule, value]) => rules[rule] === value))
    .map(([name]) => name as OptionWhere<Where>);
}

/** The option as the command line spells it. */
export function flagOf(option: string): string {
  if (option === "agent_args") return "--agent-arg";
  return `--${option.replaceAll("_", "-")}`;
}
