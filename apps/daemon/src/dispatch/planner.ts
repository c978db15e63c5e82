import type { Caller, Environment, Prices, Run, RunSpec } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import type { Repositories } from "../delivery/repositories.ts";
import type { Sequel } from "../delivery/sequel.ts";
import { inheritAgent, inheritSpec } from "../projects/inherit.ts";
import { findMembership, type Membership } from "../projects/membership.ts";
import type { Projects } from "../projects/projects.ts";
import type { Budgets } from "../spend/budgets.ts";
import type { Agents } from "./agents.ts";
import { badInput } from "./bad-input.ts";
import { runEnvironment } from "./environment.ts";
import type { Plan } from "./new-record.ts";
import { type Place, planPlace } from "./plan-place.ts";
import { chooseAgent, findBinary, planWork, requireProgram } from "./plan-work.ts";
import { createVet } from "./vet-agent.ts";

export interface PlannerParts {
  agents: Agents;
  prices: Prices;
  projects: Projects;
  repositories: Repositories;
  budgets: Budgets;
  runtime: Runtime;
  /** Stands in for the caller of a request that has none. */
  daemon: { home: string; env: Environment; umask: number };
}

export type Planner = (spec: RunSpec) => Promise<Plan & { env: Environment }>;

/** Checks all that can be checked before a run is accepted. One planner serves one request, and changes nothing but a mirror. */
export function createPlanner(
  { agents, prices, projects, budgets, repositories, runtime, daemon }: PlannerParts,
  caller: Caller | undefined,
  trigger: Run["trigger"],
  sequel?: Sequel,
): Planner {
  const { env: inherited, umask } = caller ?? daemon;
  const origin = { cwd: caller?.cwd ?? null, home: daemon.home, env: runEnvironment(inherited) };
  // A batch asks git about each repository once, and all its runs start from the same commit.
  const places = new Map<string, Place>();
  const memberships = new Map<string, Membership>();
  const vet = createVet(prices);

  return async (asked) => {
    const memberKey = JSON.stringify([asked.project, asked.repo, asked.cwd, asked.prompt === undefined]);
    const { project, warnings } =
      memberships.get(memberKey) ?? (await findMembership(asked, origin, projects));
    memberships.set(memberKey, { project, warnings });

    const spec = project ? inheritSpec(asked, project, { projects, agents }) : asked;
    const agent = project ? inheritAgent(chooseAgent(spec, agents), project) : chooseAgent(spec, agents);
    // No one is there to answer a schedule's questions.
    const isUnattended = trigger === "schedule" && !runtime.sandboxed;
    const work = planWork(
      spec,
      isUnattended ? { ...agent, permissions: agent.permissions ?? "edits" } : agent,
    );
    if (spec.max_restarts !== undefined && !spec.keep_alive) {
      throw badInput("--max-restarts has no effect without --keep-alive", "add --keep-alive");
    }
    if (spec.runtime !== undefined && spec.runtime !== runtime.name) {
      throw badInput(`there is no runtime named "${spec.runtime}"`, `use --runtime ${runtime.name}`);
    }
    runtime.assertUsable();

    const placeKey = JSON.stringify([
      spec.project,
      spec.repo,
      spec.cwd,
      spec.base,
      spec.include_dirty,
      spec.push,
      spec.pr,
      work.command === null,
    ]);
    const found =
      places.get(placeKey) ?? (await planPlace(spec, { ...origin, umask, repositories, project, sequel }));
    places.set(placeKey, found);
    const place = { ...found, warnings: [...warnings, ...found.warnings, ...(sequel?.warnings ?? [])] };

    const env = runEnvironment(inherited, agent.env, spec.env);
    const [program] = work.command ?? [];
    // A program of the repository's own cannot be looked for until the workspace is there and set up.
    const isInWorkspace = place.checkout !== null && program?.includes("/") && !program.startsWith("/");
    if (program !== undefined && !isInWorkspace && !place.checkout?.delivery.setup)
      requireProgram(program, env, place.cwd);
    const binary = findBinary(agent, env, place.cwd);
    const isBudgeted = budgets.over(project?.name ?? null).length > 0;
    place.warnings.push(...(await vet({ agent, work, isBudgeted, binary, env })));
    return {
      spec,
      asked,
      sequel,
      project,
      agent,
      work,
      place,
      runtime,
      binary,
      umask,
      env,
    };
  };
}
