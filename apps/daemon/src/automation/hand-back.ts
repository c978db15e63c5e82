import type { Caller, ContinueBody, Environment } from "@warden/protocol";
import { lastAskedFor } from "../changes/asked-for.ts";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import type { Environments } from "../secrets/saved-environments.ts";

/** In whose name a run is started that no one is there to start. */
export interface StandIn {
  /** The earlier run whose sandbox and variables it has. */
  model: GitRun;
  caller: Caller;
  /** The caller of an agent's run. The agent adds its own variables, and a fallback must not get those of another agent. */
  agentsCaller: Caller;
  /** The values of that run's `--env`, as far as they were saved. */
  env: Environment;
}

export function standInFor(runs: GitRun[], saved: Environments, umask: number): StandIn | null {
  // What a sandbox wrote is run only in a sandbox.
  const model = runs.findLast(({ sandboxed }) => sandboxed) ?? lastAskedFor(runs);
  if (!model) return null;
  const source = model.sandboxed ? (saved.given ?? {}) : saved.env;
  const env = Object.fromEntries(
    model.internal.asked.envNames.flatMap((name) =>
      source[name] === undefined ? [] : [[name, source[name]]],
    ),
  );
  const caller = { cwd: model.cwd, env: saved.env, umask };
  return { model, caller, agentsCaller: { ...caller, env: saved.withoutAgent ?? saved.env }, env };
}

/** The options of a follow-up that hands a problem back to a change's agent, with what is left of its cap. */
export function handBackOptions(
  runs: GitRun[],
  { agentsCaller, env }: StandIn,
  leftUsd: number | null,
): ContinueBody {
  return {
    caller: agentsCaller,
    env,
    permissions: runs.findLast(({ command }) => command === null)?.permissions ?? undefined,
    interactive: false,
    // The name stays with the run that a person started, so that `wait` and `retry` find that one.
    name: undefined,
    max_usd: leftUsd ?? undefined,
    watch: false,
    land: false,
  };
}
