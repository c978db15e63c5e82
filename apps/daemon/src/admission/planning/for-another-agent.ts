import { optionsWhere, type RunSpec } from "@warden/protocol";

const LEFT_BEHIND = Object.fromEntries(
  optionsWhere({ staysWithAgent: true }).map((name) => [name, undefined]),
);

/** A run's options as they pass to another agent. `capUsd` is the cap that the run had, wherever that came from. */
export function forAnotherAgent(options: RunSpec, agent: string, capUsd: number | null): RunSpec {
  return { ...options, ...LEFT_BEHIND, agent, max_usd: capUsd ?? undefined };
}
