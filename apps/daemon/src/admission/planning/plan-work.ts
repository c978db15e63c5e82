import { badInput } from "@warden/base";
import { findHarness, PROMPT_FILE, promptProblem } from "@warden/harnesses";
import { findProgram } from "@warden/processes";
import type { Environment, Run, RunSpec } from "@warden/protocol";
import { COMMAND_HARNESS, flagOf, optionsWhere } from "@warden/protocol";
import { type Agent, type Agents, DEFAULT_AGENT, findAgent, programOf, SHELL } from "./agents.ts";

export type Work = Pick<Run, "command" | "prompt" | "model" | "permissions" | "allow" | "max_usd">;

const AGENT_OPTIONS = optionsWhere({ for: "agent" });

export function chooseAgent({ command, prompt, agent: name }: RunSpec, agents: Agents): Agent {
  if ((command === undefined) === (prompt === undefined)) {
    throw badInput(
      command ? "a run takes a prompt or a command, and this has both" : "a run needs a prompt or a command",
      'give one of them: `warden run "fix the test"` or `warden run -- make test`',
    );
  }
  const agent = findAgent(agents, name ?? (command ? SHELL : DEFAULT_AGENT));
  if (command && agent.harness !== SHELL) {
    throw badInput(
      `the agent "${agent.name}" takes a prompt, not a command`,
      "give the task as a prompt, with no `--`",
    );
  }
  if (!command && agent.harness === SHELL) {
    throw badInput(`the agent "${agent.name}" takes a command, not a prompt`, "put the command after `--`");
  }
  return agent;
}

export function planWork(spec: RunSpec, agent: Agent): Work {
  return spec.command ? planCommand(spec, spec.command) : planPrompt(spec, agent);
}

function planCommand(spec: RunSpec, command: string[]): Work {
  if (spec.max_usd !== undefined) {
    throw badInput(
      "a command reports no cost, so a cap on it cannot be enforced",
      "limit it with --timeout instead",
    );
  }
  const forAgents = AGENT_OPTIONS.find((option) => spec[option] !== undefined);
  if (forAgents)
    throw badInput(
      `${flagOf(forAgents)} is for agents, and this is a command`,
      `leave out ${flagOf(forAgents)}`,
    );
  return { command, prompt: null, model: null, permissions: null, allow: [], max_usd: null };
}

function planPrompt(spec: RunSpec, agent: Agent): Work {
  if (spec.interactive && !findHarness(agent.harness)?.interactive) {
    throw badInput(`the harness "${agent.harness}" has no interface of its own`, "leave out --interactive");
  }
  if (!spec.prompt?.trim() && !spec.interactive)
    throw badInput("the prompt is empty", 'say what to do: `warden run "fix the test"`');
  if (agent.harness === COMMAND_HARNESS) requireFitForProgram(spec, agent);
  requireSupported(spec, agent);
  const caps = [spec.max_usd, agent.max_usd].filter((cap) => cap !== undefined);
  return {
    command: null,
    prompt: spec.prompt?.trim() ? spec.prompt : "",
    model: spec.model ?? agent.model ?? null,
    permissions: spec.permissions ?? agent.permissions ?? "ask",
    allow: [...new Set([...agent.allow, ...[spec.allow ?? []].flat()])],
    max_usd: caps.length > 0 ? Math.min(...caps) : null,
  };
}

function requireSupported(
  { plan, interactive, attach = [], agent_args = [], prompt }: RunSpec,
  agent: Agent,
): void {
  const harness = findHarness(agent.harness);
  const reserved = harness?.findReserved?.([...(agent.args ?? []), ...agent_args]);
  if (reserved)
    throw badInput(
      `the argument "${reserved.argument}" would break warden's control of ${agent.harness}`,
      reserved.instead,
    );
  if (plan && !harness?.capabilities.plan) {
    throw badInput(
      `the agent "${agent.name}" cannot be kept from editing, so --plan would not hold`,
      "choose an agent for which `warden agent ls` shows plan",
    );
  }
  if (plan && interactive) {
    throw badInput(
      "--plan would not hold in a terminal, where a key can change the harness's mode",
      "leave out --interactive, or use the harness's own plan mode there",
    );
  }
  if (attach.length > 0 && !prompt?.trim())
    throw badInput("--attach needs a prompt for the files to go with", "say what to do with them");
}

function requireFitForProgram({ prompt = "", model }: RunSpec, { name, command = [] }: Agent): void {
  if (model !== undefined) {
    throw badInput(
      `the agent "${name}" is a plain program, which warden cannot give a model`,
      "pass the program's own option with --agent-arg",
    );
  }
  const problem = promptProblem(command.slice(1), prompt);
  if (problem !== null)
    throw badInput(problem, `reword it, or put ${PROMPT_FILE} in agents.${name}.command in config.yaml`);
}

/** Returns the program's path. */
export function requireProgram(program: string, env: Environment, cwd: string): string {
  const search = findProgram(program, env.PATH, cwd);
  if (search.found) return search.path;
  throw badInput(
    `the program ${JSON.stringify(program)} ${search.problem}`,
    /[\s|;&<>]/.test(program)
      ? "no shell reads a command, so give each word apart, or use `-- sh -c 'THE LINE'`"
      : "install it, or give the path of an executable file",
  );
}

/** Null for a command, which has no harness. */
export function findBinary(agent: Agent, env: Environment, cwd: string): string | null {
  const harness = findHarness(agent.harness);
  if (!harness) return null;
  const program = programOf(agent, harness);
  const search = findProgram(program, env.PATH, cwd);
  if (search.found) return search.path;
  throw badInput(
    `the agent "${agent.name}" needs the program "${program}", which ${search.problem}`,
    agent.binary
      ? `correct agents.${agent.name}.binary in config.yaml`
      : `${harness.installHint}; to run a plain command instead, put \`--\` before it`,
  );
}
