import path from "node:path";
import type { Caller, Run } from "@warden/protocol";
import { lineageUnder } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import type { Place } from "../planning/plan-place.ts";
import { chooseAgent, findBinary } from "../planning/plan-work.ts";
import { createPlanner, type Planner, type PlannerParts } from "../planning/planner.ts";
import { inheritAgent, inheritSpec } from "../planning/project-defaults.ts";
import { confineOptions } from "./confine-options.ts";
import { confinePlace, folderOf } from "./confine-place.ts";
import { confineWork, withGrantedRules } from "./confine-work.ts";

/** Plans runs that have no more than their parent. The environments are those that the parent was dispatched with. */
export function createChildPlanner(
  parts: PlannerParts,
  parent: RunRecord,
  { env: parentEnv, given }: Environments,
  { caller: claimed, trigger }: { caller: Caller | undefined; trigger: Run["trigger"] },
): Planner {
  const lineage = lineageUnder(parent);
  const { grant } = lineage;
  const project = parent.project === null ? undefined : parts.projects.get(parent.project);
  // What a sandbox says of its folder and variables would be acted on by the host.
  const caller =
    claimed && !parent.sandboxed
      ? claimed
      : { cwd: folderOf(parent), env: parentEnv, umask: parent.internal.umask };
  const agents = new Map(parts.agents);
  const plan = createPlanner({ ...parts, agents }, caller, trigger);

  return async (asked) => {
    const named = asked.agent ?? (asked.command ? undefined : grant?.agent);
    const spec = confineOptions({ ...asked, agent: named }, parent);
    const agent = chooseAgent(project ? inheritSpec(spec, project, parts) : spec, parts.agents);
    // Not on the caller's PATH, where the parent could put a program that heeds no permissions.
    const binary = parent.sandboxed
      ? agent.binary
      : findBinary(agent, runEnvironment(parentEnv, agent.env), parent.cwd);
    agents.set(agent.name, { ...agent, binary: binary ?? undefined });
    const confined = confineWork(spec, project ? inheritAgent(agent, project) : agent, parent, grant);
    const { spec: placed, subdirectory } = await confinePlace(parts, confined, parent, caller);
    const hasCredential = parent.internal.delivery?.hasCredential;
    const repo = placed.repo && hasCredential ? parts.repositories.withCredential(placed.repo) : placed.repo;
    const settled =
      repo === undefined && (project || parent.sandboxed)
        ? { project: project ?? null, warnings: [] }
        : undefined;
    const planned = await plan({ ...placed, repo, agent: agent.name }, settled);
    return {
      ...planned,
      lineage,
      given: planned.given && { ...given, ...planned.given },
      work: withGrantedRules(planned.work, grant),
      place: subdirectory === null ? planned.place : within(planned.place, subdirectory, parent),
    };
  };
}

function within(place: Place, subdirectory: string, { git }: RunRecord): Place {
  const { checkout } = place;
  if (!checkout) return place;
  // A pull request of the child's goes where its parent's would.
  const base = { ...checkout.base, branch: git?.base_branch ?? null };
  return {
    ...place,
    cwd: path.join(checkout.dir, subdirectory),
    checkout: { ...checkout, base, subdirectory },
  };
}
