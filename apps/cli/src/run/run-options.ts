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

const PERMISSIONS_HELP = `what happens when the agent wants to do more than read and edit files, such as run a program:
- ask: it waits for you to approve or deny.
- edits: it is refused, and goes on without.
- all: it is allowed.
In a sandbox the default is all. Elsewhere it is ask, or edits for a schedule or a labelled issue. Pi never asks, so only a sandbox limits it.`;

const NAMING = {
  name: textFlag("--name <name>", "a name to use in place of the id; no other open run may have it"),
  tags: parsedFlag("--tag <tag>", "a label to find it by; may be repeated", repeated),
};

const AGENT = {
  agent: textFlag(
    "--agent <name>",
    "which agent does the work; `warden agent ls` lists them (default: claude for a prompt, shell for a command)",
  ),
  model: textFlag("--model <model>", "the model that the agent uses"),
  interactive: switchFlag(
    "-i, --interactive",
    "run it in a terminal that you can leave, and return to with `warden attach`; the prompt is optional",
  ),
  plan: switchFlag(
    "--plan",
    "have the agent propose a plan, and edit nothing until you approve it",
    "let it start work at once, even if the earlier run's plan was not approved",
  ),
  attach: parsedFlag("--attach <file>", "give the agent an image or another file; may be repeated", repeated),
  agent_args: parsedFlag(
    "--agent-arg <arg>",
    "pass one argument to the agent's own program, as in --agent-arg=--effort=high; may be repeated",
    repeated,
  ),
};

const LIMITS = {
  permissions: choiceFlag("--permissions <mode>", PERMISSIONS_HELP, PERMISSION_MODES),
  allow: parsedFlag(
    "--allow <rule>",
    "allow something without asking: 'Bash(npm test)' is that command, and 'Bash(npm test:*)' any that starts so; may be repeated",
    repeated,
  ),
  max_usd: parsedFlag("--max-usd <amount>", "stop the agent once it has cost this many dollars", dollars),
  timeout: converted(
    parsedFlag("--timeout <duration>", "stop the run after this long, such as 30m", duration),
    (ms) => `${ms}ms`,
  ),
  keep_alive: switchFlag("--keep-alive", "restart the run when it crashes"),
  max_restarts: parsedFlag(
    "--max-restarts <count>",
    "with --keep-alive: give up after this many restarts in a row (default: 5)",
    count,
  ),
};

const PLACE = {
  project: textFlag(
    "--project <name>",
    "work on a new branch of this project's repository, with its settings",
  ),
  repo: textFlag(
    "--repo <path-or-url>",
    "work on a new branch of this repository (default for a prompt: the repository that you are in)",
  ),
  base: textFlag(
    "--base <ref>",
    "start that branch from this branch or commit (default: HEAD, or the default branch of a URL or project)",
  ),
  include_dirty: switchFlag("--include-dirty", "start with your uncommitted changes too"),
  after: parsedFlag(
    "--after <run>",
    "wait for another run to succeed, and start from its work; may be repeated",
    repeated,
  ),
  cwd: textFlag("--cwd <dir>", "work directly in this directory, with no branch"),
  env: converted(
    parsedFlag(
      "--env <name=value>",
      "set a variable; outside a sandbox, the run gets your other variables too; may be repeated",
      repeated,
    ),
    variablesFrom,
  ),
};

const SANDBOX = {
  runtime: choiceFlag(
    "--runtime <name>",
    "local runs it as you, with no sandbox; the others isolate it (default: local, unless its project or config.yaml names another)",
    RUNTIMES,
  ),
  image: textFlag("--image <name>", "the container's image (default: sandbox.image in config.yaml)"),
  network: choiceFlag(
    "--network <mode>",
    "what a sandbox can reach. Under bwrap and docker the default is allowlist: its model, your package registries and the hosts that you allow",
    NETWORKS,
  ),
  allow_hosts: parsedFlag(
    "--allow-host <host>",
    "let a sandbox also reach this host, such as example.com:443 or '*.example.com'; may be repeated",
    allowedHosts,
  ),
};

const DELIVERY = {
  check: textFlag(
    "--check <command>",
    "a shell command, such as 'npm test', that must pass for the run to succeed (default: its project's; '' for none)",
  ),
  fix: parsedFlag(
    "--fix <count>",
    "how many times the agent may try to fix a failed check (default: 2)",
    count,
  ),
  land: switchFlag(
    "--land",
    "if the run succeeds, run its check again on top of the target branch, and merge it there; with --pr, merge the pull request once its CI and rules allow",
    "do not merge it, even if its project would",
  ),
  push: switchFlag(
    "--push",
    "push the run's branch, even if the run fails (default if the repository is a URL)",
    "do not push",
  ),
  pr: switchFlag(
    "--pr",
    "push, and open a pull request if the run succeeds with commits",
    "open no pull request, even if its project would",
  ),
  watch: switchFlag(
    "--watch",
    "give the pull request's failed CI, review comments and conflicts back to the agent",
    "do not watch the pull request, even if its project would",
  ),
  title: textFlag(
    "--title <text>",
    "the title of its commit and pull request (default: taken from its work)",
  ),
  draft: switchFlag("--draft", "open the pull request as a draft"),
  publish_base: switchFlag(
    "--publish-base",
    "push even if that publishes your own unpushed commits or files",
  ),
};

const TASK = {
  issue: parsedFlag(
    "--issue <number>",
    "resolve this GitHub, Gitea or Forgejo issue, and open and watch a pull request; the prompt is optional",
    issueNumber,
  ),
};

/** The flag of each option. */
const FLAGS: { [Name in Flagged]: Flag<RunSpecInput[Name]> } = {
  ...NAMING,
  ...AGENT,
  ...LIMITS,
  ...PLACE,
  ...SANDBOX,
  ...DELIVERY,
  ...TASK,
};

export const TASK_HEADING = "Other ways to give the task:";

const UNDER_HEADINGS: Record<string, Record<string, Flag<unknown>>> = {
  "Naming the run:": NAMING,
  "The agent:": AGENT,
  "Permissions and limits:": LIMITS,
  "Where it works:": PLACE,
  "Sandbox:": SANDBOX,
  "When the work is done:": DELIVERY,
  [TASK_HEADING]: TASK,
};

/** Adds the flags that say what a run is to be: all of them, or those of the options in `only`. */
export function addRunOptions(command: Command, only?: string[]): Command {
  for (const [heading, group] of Object.entries(UNDER_HEADINGS)) {
    const flags = Object.entries(group).filter(([name]) => only?.includes(name) ?? true);
    for (const option of flags.flatMap(([, flag]) => flag.options()))
      command.addOption(option.helpGroup(heading));
  }
  return command;
}

export function specFrom(options: RunOptions): RunSpecInput {
  return Object.fromEntries(Object.entries(FLAGS).map(([name, flag]) => [name, flag.read(options)]));
}

function issueNumber(text: string): number {
  if (/^#?[1-9]\d{0,9}$/.test(text)) return Number(text.replace("#", ""));
  throw new InvalidArgumentError("Give the issue's number, such as 12.");
}
