import type { Caller, Environment, RunSpec } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import type { Agents } from "./agents.ts";
import { badInput } from "./bad-input.ts";
import { runEnvironment } from "./environment.ts";
import type { Plan } from "./new-record.ts";
import { type Place, planPlace } from "./plan-place.ts";
import { chooseAgent, findBinary, planWork, requireProgram } from "./plan-work.ts";

export interface PlannerParts {
  agents: Agents;
  runtime: Runtime;
  /** Stands in for the caller of a request that has none. */
  daemon: { home: string; env: Environment; umask: number };
}

export type Planner = (spec: RunSpec) => Promise<Plan & { env: Environment }>;

/** Checks all that can be checked before a run is accepted. One planner serves one request, and changes nothing. */
export function createPlanner(
  { agents, runtime, daemon }: PlannerParts,
  caller: Caller | undefined,
): Planner {
  const { env: inherited, umask } = caller ?? daemon;
  const origin = { cwd: caller?.cwd ?? null, home: daemon.home, env: runEnvironment(inherited) };
  // A batch asks git about each repository once, and all its runs start from the same commit.
  const places = new Map<string, Place>();

  return async (spec) => {
    const agent = chooseAgent(spec, agents);
    const work = planWork(spec, agent);
    if (spec.max_restarts !== undefined && !spec.keep_alive) {
      throw badInput("--max-restarts has no effect without --keep-alive", "add --keep-alive");
    }
    if (spec.runtime !== undefined && spec.runtime !== runtime.name) {
      throw badInput(`there is no runtime named "${spec.runtime}"`, `use --runtime ${runtime.name}`);
    }
    runtime.assertUsable();

    const placeKey = JSON.stringify([
      spec.repo,
      spec.cwd,
      spec.base,
      spec.include_dirty,
      work.command === null,
    ]);
    const place = places.get(placeKey) ?? (await planPlace(spec, origin));
    places.set(placeKey, place);

    const env = runEnvironment(inherited, agent.env, spec.env);
    const [program] = work.command ?? [];
    // A program of the repository's own cannot be looked for until the workspace is there.
    const isInWorkspace = place.checkout !== null && program?.includes("/") && !program.startsWith("/");
    if (program !== undefined && !isInWorkspace) requireProgram(program, env, place.cwd);
    return { spec, agent, work, place, runtime, binary: findBinary(agent, env, place.cwd), umask, env };
  };
}
