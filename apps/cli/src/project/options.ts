import { badInput } from "@warden/base";
import {
  FORGES,
  NETWORKS,
  PERMISSION_MODES,
  PROJECT_DEFAULTS,
  type ProjectChange,
  RUNTIMES,
} from "@warden/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";
import { allowedHosts, count, dollars, duration, repeated, variablesFrom } from "../options.ts";

/** What `--unset` sends for each setting. */
const CLEARED = { ...PROJECT_DEFAULTS, timeout: null, env: null };

type ChangeBody = Omit<ProjectChange, "timeout"> & { timeout?: string | null };

export interface ProjectOptions
  extends Omit<
    ProjectChange,
    "caller" | "timeout" | "env" | "allow_hosts" | "issues" | "trusted_bots" | `max_${string}`
  > {
  /** In milliseconds. */
  timeout?: number;
  env?: string[];
  allowHost?: string[];
  issues?: string | false;
  trustedBot?: string[];
  maxUsd?: number;
  maxUsdPerDay?: number;
  maxConcurrent?: number;
  unset?: (keyof typeof CLEARED)[];
}

export function addProjectOptions(command: Command): Command {
  return command
    .option("--agent <name>", "the default agent of its runs")
    .option("--base <ref>", "where its runs' branches start by default")
    .addOption(
      new Option(
        "--permissions <mode>",
        "what happens by default when an agent needs permission for more than editing files: ask waits for you, edits refuses, and all allows",
      ).choices(PERMISSION_MODES),
    )
    .option(
      "--allow <rule>",
      "allow something without asking, such as 'Bash(npm test:*)'; may be repeated",
      repeated,
    )
    .addOption(
      new Option("--runtime <name>", "the sandbox that its runs get by default; local is none").choices(
        RUNTIMES,
      ),
    )
    .addOption(new Option("--network <mode>", "the default network of its sandboxes").choices(NETWORKS))
    .option(
      "--allow-host <host>",
      "a HOST[:PORT] that its sandboxes may reach; may be repeated",
      allowedHosts,
    )
    .option("--timeout <duration>", "the default time limit of its runs, such as 30m", duration)
    .option("--env <name=value>", "a variable for each of its runs; may be repeated", repeated)
    .option("--max-usd <amount>", "the most that each agent's run may cost", dollars)
    .option("--max-usd-per-day <amount>", "the budget of all its runs, by UTC day", dollars)
    .option("--max-concurrent <count>", "how many of its runs may go at once", count)
    .option("--setup <command>", "a shell command, such as 'npm ci', that prepares each run's checkout")
    .option("--check <command>", "a shell command that must pass for a run to succeed")
    .option(
      "--copy <path>",
      "a git-ignored file, such as .env, to copy into each run's checkout; may be repeated",
      repeated,
    )
    .option("--push", "push each run's branch (default for a URL)")
    .option("--no-push", "do not push")
    .option("--pr", "open a pull request for each run that succeeds with commits")
    .option("--no-pr", "open no pull requests")
    .option("--watch", "watch each pull request that its runs open")
    .option("--no-watch", "watch one only if its run has --watch")
    .option("--issues <label>", "start a run for each issue that is given this label; needs --max-usd")
    .option("--no-issues", "start no runs for issues, and delete the token that was kept for that")
    .option("--trusted-bot <login>", "a bot whose comments may steer its agents; may be repeated", repeated)
    .option("--land", "merge each run that succeeds, as `warden land` does")
    .option("--no-land", "land a run only if it has --land")
    .addOption(new Option("--forge <kind>", "what hosts the repository").choices(FORGES));
}

export function unsetOption(): Option {
  return new Option("--unset <setting>", "clear a setting; may be repeated")
    .choices(Object.keys(CLEARED).map(flagOf))
    .argParser(setting);
}

export function changeFrom(options: ProjectOptions): ChangeBody {
  const { repo, agent, base, permissions, allow, setup, check, copy, push, pr, land, forge } = options;
  const change: ChangeBody = {
    repo,
    agent,
    base,
    permissions,
    allow,
    runtime: options.runtime,
    network: options.network,
    allow_hosts: options.allowHost,
    timeout: options.timeout === undefined ? undefined : `${options.timeout}ms`,
    env: options.env && variablesFrom(options.env),
    setup,
    check,
    copy,
    push,
    pr,
    watch: options.watch,
    issues: options.issues === false ? null : options.issues,
    trusted_bots: options.trustedBot,
    land,
    forge,
    max_usd: options.maxUsd,
    max_usd_per_day: options.maxUsdPerDay,
    max_concurrent: options.maxConcurrent,
  };
  for (const key of new Set(options.unset)) {
    if (change[key] !== undefined) throw badInput(`${flagOf(key)} is both set and unset`, "leave out one");
    Object.assign(change, { [key]: CLEARED[key] });
  }
  return change;
}

function setting(text: string, earlier: string[] | undefined): string[] {
  // A list is unset by the name of its flag too, which has no plural.
  const name = text.replaceAll("-", "_");
  const key = [name, `${name}s`].find((each) => Object.hasOwn(CLEARED, each));
  if (key !== undefined) return repeated(key, earlier);
  throw new InvalidArgumentError(`Give one of ${Object.keys(CLEARED).map(flagOf).join(", ")}.`);
}

function flagOf(key: string): string {
  return key.replaceAll("_", "-");
}
