import { NETWORKS, PERMISSION_MODES, RUNTIMES, type RunOption, type RunSpecInput } from "@warden/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { allowedHosts, count, dollars, duration, repeated, variablesFrom } from "../options.ts";
import { choiceFlag, converted, type Flag, parsedFlag, switchFlag, textFlag } from "./flags.ts";

/** What commander has parsed. `specFrom` reads the other flags. */
export interface RunOptions {
  interactive?: boolean;
}

/** The task is an argument, and `--tag` fills `tags`. */
type Flagged = Exclude<RunOption, "prompt" | "command" | "tag">;

/** The flag of each option, in the order of the help. */
const FLAGS: { [Name in Flagged]: Flag<RunSpecInput[Name]> } = {
  name: textFlag("--name <name>", "a name to use in place of the id; unique among open runs"),
  tags: parsedFlag("--tag <tag>", "a label to find it by; may be repeated", repeated),
  after: parsedFlag(
    "--after <run>",
    "wait for this run to succeed, and start from its work; may be repeated",
    repeated,
  ),
  issue: parsedFlag(
    "--issue <number>",
    "resolve this issue of the repository's forge, with a watched pull request; the prompt is optional",
    issueNumber,
  ),
  agent: textFlag("--agent <name>", "who does the work (default: claude for a prompt, shell for a command)"),
  model: textFlag("--model <model>", "the agent's model"),
  interactive: switchFlag(
    "-i, --interactive",
    "run it in a terminal, for `warden attach`; the prompt is optional",
  ),
  permissions: choiceFlag(
    "--permissions <mode>",
    "ask: allow edits and ask about the rest; edits: deny the rest; all: allow all. By default ask, or edits for a schedule, or all in a sandbox",
    PERMISSION_MODES,
  ),
  allow: parsedFlag(
    "--allow <rule>",
    "a tool rule to allow unasked, such as 'Bash(npm test)'; may be repeated",
    repeated,
  ),
  plan: switchFlag(
    "--plan",
    "have the agent propose a plan, and edit nothing until you approve it",
    "let it work at once, also after a run whose plan was not approved",
  ),
  attach: parsedFlag("--attach <file>", "give the agent an image or another file; may be repeated", repeated),
  agent_args: parsedFlag(
    "--agent-arg <arg>",
    "one word for the harness's own command line, such as --agent-arg=--effort=high; may be repeated",
    repeated,
  ),
  project: textFlag(
    "--project <name>",
    "work on a new branch of this project's repository, with its settings",
  ),
  repo: textFlag(
    "--repo <path-or-url>",
    "work on a new branch of this repository (default for a prompt given inside one)",
  ),
  base: textFlag(
    "--base <ref>",
    "where that branch starts (default: HEAD, or the default branch of a URL or project)",
  ),
  include_dirty: switchFlag("--include-dirty", "carry uncommitted changes into that branch"),
  check: textFlag(
    "--check <command>",
    "a shell command that must pass when the work ends (default: its project's; '' for none)",
  ),
  fix: parsedFlag("--fix <count>", "how often a failed check goes back to the agent (default: 2)", count),
  push: switchFlag(
    "--push",
    "push the run's branch, however the run ends (default for a URL)",
    "do not push",
  ),
  pr: switchFlag(
    "--pr",
    "push, and open a pull request if the run succeeds with commits",
    "open no pull request, whatever its project says",
  ),
  watch: switchFlag(
    "--watch",
    "follow its pull request, and hand failed checks, review comments and conflicts to its agent",
    "do not watch it, whatever its project says",
  ),
  land: switchFlag(
    "--land",
    "merge it into its target once it has succeeded, checked there; with --pr, the forge merges it",
    "do not land it, whatever its project says",
  ),
  title: textFlag("--title <text>", "the title of its commit and pull request (default: from its work)"),
  draft: switchFlag("--draft", "open the pull request as a draft"),
  publish_base: switchFlag(
    "--publish-base",
    "push even if that publishes your own unpushed commits or files",
  ),
  cwd: textFlag("--cwd <dir>", "work directly in this directory, with no branch"),
  env: converted(
    parsedFlag(
      "--env <name=value>",
      "set a variable; a local run also gets your environment; may be repeated",
      repeated,
    ),
    variablesFrom,
  ),
  runtime: choiceFlag("--runtime <name>", "where it executes (default: the config's, or local)", RUNTIMES),
  image: textFlag("--image <name>", "its container's image (default: sandbox.image of the config)"),
  network: choiceFlag(
    "--network <mode>",
    "what a sandbox reaches (default under bwrap and docker: allowlist, which is its model, your package registries and the allowed hosts)",
    NETWORKS,
  ),
  allow_hosts: parsedFlag(
    "--allow-host <host>",
    "let a sandbox also reach HOST[:PORT], which may start with '*.'; may be repeated",
    allowedHosts,
  ),
  max_usd: parsedFlag("--max-usd <amount>", "stop the agent once it has cost this many dollars", dollars),
  timeout: converted(
    parsedFlag("--timeout <duration>", "stop it after this long, such as 30m", duration),
    (ms) => `${ms}ms`,
  ),
  keep_alive: switchFlag("--keep-alive", "restart it when it crashes"),
  max_restarts: parsedFlag(
    "--max-restarts <count>",
    "give up after this many restarts in a row (default: 5)",
    count,
  ),
};

/** Adds the flags that say what a run is to be: all of them, or those of the options in `only`. */
export function addRunOptions(command: Command, only?: string[]): Command {
  const flags = Object.entries(FLAGS).filter(([name]) => only?.includes(name) ?? true);
  for (const option of flags.flatMap(([, flag]) => flag.options())) command.addOption(option);
  return command;
}

export function specFrom(options: RunOptions): RunSpecInput {
  return Object.fromEntries(Object.entries(FLAGS).map(([name, flag]) => [name, flag.read(options)]));
}

function issueNumber(text: string): number {
  if (/^#?[1-9]\d{0,9}$/.test(text)) return Number(text.replace("#", ""));
  throw new InvalidArgumentError("Give the issue's number, such as 12.");
}
