import { badInput } from "@warden/base";
import {
  NETWORKS,
  type Network,
  PERMISSION_MODES,
  type PermissionMode,
  RUNTIMES,
  type RunSpecInput,
} from "@warden/protocol";
import { type Command, Option } from "commander";
import { count, dollars, duration, repeated } from "../options.ts";

export interface RunOptions {
  agent?: string;
  model?: string;
  runtime?: string;
  image?: string;
  network?: Network;
  project?: string;
  repo?: string;
  base?: string;
  includeDirty?: boolean;
  push?: boolean;
  pr?: boolean;
  cwd?: string;
  name?: string;
  tag?: string[];
  env?: string[];
  interactive?: boolean;
  permissions?: PermissionMode;
  allow?: string[];
  maxUsd?: number;
  timeout?: number;
  keepAlive?: boolean;
  maxRestarts?: number;
}

/** The options that say what a run is to be. */
export function addRunOptions(command: Command): Command {
  const permissions =
    "ask: allow edits and ask about the rest; edits: deny the rest; all: allow all. By default ask, or edits for a schedule, or all in a sandbox";
  return command
    .option("--name <name>", "a name to use in place of the id; unique among open runs")
    .option("--tag <tag>", "a label to find it by; may be repeated", repeated)
    .option("--agent <name>", "who does the work (default: claude for a prompt, shell for a command)")
    .option("--model <model>", "the agent's model")
    .option("-i, --interactive", "run it in a terminal, for `warden attach`; the prompt is optional")
    .addOption(new Option("--permissions <mode>", permissions).choices(PERMISSION_MODES))
    .option(
      "--allow <rule>",
      "a tool rule to allow unasked, such as 'Bash(npm test)'; may be repeated",
      repeated,
    )
    .option("--project <name>", "work on a new branch of this project's repository, with its settings")
    .option(
      "--repo <path-or-url>",
      "work on a new branch of this repository (default for a prompt given inside one)",
    )
    .option(
      "--base <ref>",
      "where that branch starts (default: HEAD, or the default branch of a URL or project)",
    )
    .option("--include-dirty", "carry uncommitted changes into that branch")
    .option("--push", "push the run's branch, however the run ends (default for a URL)")
    .option("--no-push", "do not push")
    .option("--pr", "push, and open a pull request if the run succeeds with commits")
    .option("--no-pr", "open no pull request, whatever its project says")
    .option("--cwd <dir>", "work directly in this directory, with no branch")
    .option(
      "--env <name=value>",
      "set a variable; a local run also gets your environment; may be repeated",
      repeated,
    )
    .addOption(
      new Option("--runtime <name>", "where it executes (default: the config's, or local)").choices(RUNTIMES),
    )
    .option("--image <name>", "its container's image (default: sandbox.image of the config)")
    .addOption(new Option("--network <mode>", "a sandbox's network (default: open)").choices(NETWORKS))
    .option("--max-usd <amount>", "stop the agent once it has cost this many dollars", dollars)
    .option("--timeout <duration>", "stop it after this long, such as 30m", duration)
    .option("--keep-alive", "restart it when it crashes")
    .option("--max-restarts <count>", "give up after this many restarts in a row (default: 5)", count);
}

export function specFrom(options: RunOptions): RunSpecInput {
  const { agent, model, runtime, repo, base, cwd, name, permissions, allow, timeout } = options;
  return {
    agent,
    model,
    runtime,
    repo,
    base,
    cwd,
    name,
    permissions,
    allow,
    project: options.project,
    image: options.image,
    network: options.network,
    interactive: options.interactive,
    tags: options.tag,
    env: options.env && Object.fromEntries(options.env.map(splitAssignment)),
    include_dirty: options.includeDirty,
    push: options.push,
    pr: options.pr,
    max_usd: options.maxUsd,
    timeout: timeout === undefined ? undefined : `${timeout}ms`,
    keep_alive: options.keepAlive,
    max_restarts: options.maxRestarts,
  };
}

function splitAssignment(assignment: string): [string, string] {
  const at = assignment.indexOf("=");
  // Not quoted in the message: what was typed may be the secret itself.
  if (at < 1) throw badInput("--env takes NAME=VALUE", "write it like `--env CI=1`");
  return [assignment.slice(0, at), assignment.slice(at + 1)];
}
