import { badInput, closestHint, isWardenError, type WardenError } from "@warden/base";
import {
  findHarness,
  GENERIC_HARNESSES,
  HARNESS_NAMES,
  type Harness,
  refineHarness,
} from "@warden/harnesses";
import { findProgram } from "@warden/processes";
import type { AgentInfo, Capabilities } from "@warden/protocol";
import type { AgentSettings, Settings } from "@warden/settings";
import { checkAgent } from "./check-agent.ts";

export const SHELL = "shell";
export const DEFAULT_AGENT = "claude";

const BUILT_IN = [SHELL, ...HARNESS_NAMES];

const OF_SHELL: Capabilities = {
  send: false,
  questions: false,
  resume: false,
  cost: null,
  caps: false,
  interactive: true,
  attachments: null,
  plan: false,
};

export interface Agent extends AgentSettings {
  name: string;
  harness: string;
}

export type Agents = ReadonlyMap<string, Agent>;

/**
 * Gives a built-in agent for each harness, and the agents of the config, which may also adjust a built-in one. With
 * `onProblem` it goes on past an agent that is at fault, so as to find them all.
 */
export function loadAgents(
  configured: Settings["agents"],
  onProblem?: (problem: WardenError) => void,
): Agents {
  const attempt = (check: () => void): void => {
    try {
      check();
    } catch (error) {
      if (!onProblem || !isWardenError(error)) throw error;
      onProblem(error);
    }
  };
  const agents = new Map<string, Agent>(
    BUILT_IN.map((name) => [name, { name, harness: name, env: {}, allow: [] }]),
  );
  for (const [name, settings] of Object.entries(configured)) {
    const harness = settings.harness ?? (agents.has(name) ? name : DEFAULT_AGENT);
    attempt(() => checkAgent(name, settings, requireHarness(name, harness)));
    agents.set(name, { ...settings, name, harness: refineHarness(harness, settings.command?.[0]) });
  }
  for (const agent of agents.values()) attempt(() => requireSoundFallbacks(agents, agent));
  return agents;
}

/** Null for `shell`. */
function requireHarness(agent: string, name: string): Harness | null {
  const harness = findHarness(name);
  if (harness || name === SHELL) return harness;
  const known = [...BUILT_IN, ...GENERIC_HARNESSES.map((each) => each.name)];
  throw badInput(
    `config.yaml: "agents.${agent}.harness" must be ${known.join(" or ")}, not "${name}"`,
    "correct that key",
  );
}

function requireSoundFallbacks(agents: Agents, { name, harness, fallback = [] }: Agent): void {
  const refuse = (problem: string): Error =>
    badInput(`config.yaml: "agents.${name}.fallback" ${problem}`, "correct that key");
  if (harness === SHELL && fallback.length > 0)
    throw refuse("has no effect, since a command has no usage limit");
  for (const next of fallback) {
    if (next === name) throw refuse("names the agent itself");
    if (!agents.has(next))
      throw refuse(`names "${next}", which is no agent${closestHint(next, agents.keys())}`);
    if (agents.get(next)?.harness === SHELL) throw refuse(`names "${next}", which takes no prompt`);
  }
}

export function findAgent(agents: Agents, name: string): Agent {
  const agent = agents.get(name);
  if (agent) return agent;
  throw badInput(
    `no agent is named "${name}"${closestHint(name, agents.keys())}`,
    `use one of ${[...agents.keys()].join(", ")}, or add it under \`agents\` in config.yaml`,
  );
}

export function programOf({ binary, command }: Agent, harness: Harness): string {
  return binary ?? command?.[0] ?? harness.program;
}

/** `searchPath` is the daemon's PATH. */
export function describeAgent(agent: Agent, searchPath: string | undefined): AgentInfo {
  const harness = findHarness(agent.harness);
  const program = harness && programOf(agent, harness);
  return {
    name: agent.name,
    harness: agent.harness,
    model: agent.model ?? null,
    instructions: agent.instructions ?? null,
    max_usd: agent.max_usd ?? null,
    binary: agent.binary ?? null,
    env: Object.keys(agent.env),
    permissions: agent.permissions ?? null,
    allow: agent.allow,
    args: agent.args ?? [],
    program,
    installed: program === null || findProgram(program, agent.env.PATH ?? searchPath, "/").found,
    capabilities: harness ? capabilitiesOf(harness) : OF_SHELL,
  };
}

export function capabilitiesOf({ capabilities, interactive }: Harness): Capabilities {
  return { ...capabilities, interactive: interactive !== undefined };
}
