import path from "node:path";
import type { Caller, Run } from "@warden/protocol";
import type { Projects } from "../../repos/projects/projects.ts";
import type { WorkspaceLocator } from "../../repos/workspaces/workspace.ts";
import { awaitsPlan } from "../../runs/derived.ts";
import { lineageUnder } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import type { Agents } from "../planning/agents.ts";
import type { Place } from "../planning/plan-place.ts";
import { chooseAgent, findBinary } from "../planning/plan-work.ts";
import type { Planner, PlannerFor } from "../planning/planner.ts";
import { inheritAgent, inheritSpec } from "../planning/project-defaults.ts";
import { confineAccount } from "./confine-account.ts";
import { openForChild } from "./confine-attachments.ts";
import { confineCheck } from "./confine-check.ts";
import { needsApproval } from "./confine-command.ts";
import { confineHosts } from "./confine-network.ts";
import { confineOptions } from "./confine-options.ts";
import { confinePlace, folderOf } from "./confine-place.ts";
import { confineWork, withGrantedRules } from "./confine-work.ts";
import { widening } from "./widening.ts";

/** Makes the planner for one request of a run. */
export type ChildPlannerFor = (parent: RunRecord, environments: Environments, request: Request) => Planner;

interface Request {
  caller: Caller | undefined;
  trigger: Run["trigger"];
}

interface ChildPlannerOptions {
  agents: Agents;
  projects: Projects;
  workspaces: WorkspaceLocator;
  runsDir: string;
  /** A child's agents may have other programs than the configured ones. */
  plannerWith(agents: Agents): PlannerFor;
}

/** Plans children so that none is allowed more than its parent. The environments are those of the parent's dispatch. */
export function createChildPlanner(
  { agents: configured, projects, workspaces, runsDir, plannerWith }: ChildPlannerOptions,
  parent: RunRecord,
  { env: parentEnv, given }: Environments,
  { caller: claimed, trigger }: Request,
): Planner {
  if (awaitsPlan(parent))
    throw widening("start before its parent's plan is approved", "put that work in the plan");
  const lineage = lineageUnder(parent);
  const { grant } = lineage;
  const project = parent.project === null ? undefined : projects.get(parent.project);
  // A sandboxed caller's folder and variables are ignored, because the host would act on them.
  const caller =
    claimed && !parent.sandboxed
      ? claimed
      : { cwd: folderOf(parent), env: parentEnv, umask: parent.internal.umask };
  const agents = new Map(configured);
  const openAttachment = openForChild(parent, claimed?.cwd ?? caller.cwd, runsDir);
  const plan = plannerWith(agents)(caller, trigger, undefined, { parent, openAttachment });

  return async (asked) => {
    const named = asked.agent ?? (asked.command ? undefined : grant?.agent);
    const spec = confineOptions({ ...asked, agent: named }, parent);
    confineCheck(spec, parent, project ?? null, grant);
    const agent = chooseAgent(
      project ? inheritSpec(spec, project, { projects, agents: configured }) : spec,
      configured,
    );
    // The harness is not looked for on the caller's PATH, where the parent could put a program that ignores
    // permissions.
    const binary = parent.sandboxed
      ? agent.binary
      : findBinary(agent, runEnvironment(parentEnv, agent.env), parent.cwd);
    agents.set(agent.name, { ...agent, binary: binary ?? undefined });
    const confined = confineWork(spec, project ? inheritAgent(agent, project) : agent, parent, grant);
    const { spec: placed, subdirectory } = await confinePlace(workspaces, confined, parent, caller);
    const hasCredential = parent.internal.delivery?.hasCredential;
    const repo =
      placed.repo && hasCredential ? workspaces.repositories.withCredential(placed.repo) : placed.repo;
    const settled =
      repo === undefined && (project || parent.sandboxed)
        ? { project: project ?? null, warnings: [] }
        : undefined;
    const planned = await plan({ ...placed, repo, agent: agent.name }, settled);
    const own = planned.given && { harness: agent.harness, model: planned.work.model, given: planned.given };
    return {
      ...planned,
      lineage,
      parent,
      needsApproval: needsApproval(
        { command: planned.work.command, harness: agent.harness },
        asked,
        parent,
        grant,
      ),
      given: own && (await confineAccount(parent, { env: parentEnv, given }, own)),
      isolation: confineHosts(planned.isolation, asked, parent),
      work: withGrantedRules(planned.work, grant),
      place: subdirectory === null ? planned.place : within(planned.place, subdirectory, parent),
    };
  };
}

function within(place: Place, subdirectory: string, { git }: RunRecord): Place {
  const { checkout } = place;
  if (!checkout) return place;
  // A child's pull request targets the same branch as its parent's.
  const base = { ...checkout.base, branch: git?.base_branch ?? null };
  return {
    ...place,
    cwd: path.join(checkout.dir, subdirectory),
    checkout: { ...checkout, base, subdirectory },
  };
}
