import path from "node:path";
import { ACP_AGENTS, acp } from "./acp/acp.ts";
import { claude } from "./claude/claude.ts";
import { codex } from "./codex/codex.ts";
import { command } from "./command/command.ts";
import type { Harness } from "./harness.ts";
import { pi } from "./pi/pi.ts";

export const HARNESSES: readonly Harness[] = [claude, pi, codex, ...ACP_AGENTS];

/** These run the program that an agent's `command` names, so they are no agents by themselves. */
export const GENERIC_HARNESSES: readonly Harness[] = [acp, command];

export const HARNESS_NAMES: readonly string[] = HARNESSES.map(({ name }) => name);

/** Exact names: the user's own settings share their prefixes, and must stay. */
export const ENCLOSING_AGENT_VARIABLES: readonly string[] = HARNESSES.flatMap(({ markers }) => markers);

export function findHarness(name: string): Harness | null {
  return [...HARNESSES, ...GENERIC_HARNESSES].find((harness) => harness.name === name) ?? null;
}

/** `acp` with the program of a built-in agent is that agent, which warden knows how to make ask and how to front. */
export function refineHarness(name: string, program = ""): string {
  const known = name === acp.name ? ACP_AGENTS.find((each) => each.program === path.basename(program)) : null;
  return known?.name ?? name;
}
