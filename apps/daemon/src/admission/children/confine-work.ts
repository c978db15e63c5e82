import { isDeepStrictEqual } from "node:util";
import type { PermissionMode, RunSpec } from "@warden/protocol";
import type { Grant } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { Agent } from "../planning/agents.ts";
import type { Work } from "../planning/plan-work.ts";
import { STRICTEST_FIRST } from "../planning/project-defaults.ts";
import { widening } from "./widening.ts";

/** Confines a child's agent, variables, permissions and allow rules. `agent` already has its project's settings. */
export function confineWork(asked: RunSpec, agent: Agent, parent: RunRecord, grant: Grant | null): RunSpec {
  // A child's variables would reach programs that run on the host, such as git and the sandbox's launcher.
  if (parent.sandboxed && Object.keys(asked.env ?? {}).length > 0) {
    throw widening("be given variables from inside a sandbox", "leave out --env: it gets its parent's");
  }
  const isTheParents = agent.name === agent.harness || [parent.agent, grant?.agent].includes(agent.name);
  const bringsMore =
    agent.binary !== undefined ||
    agent.command !== undefined ||
    agent.args !== undefined ||
    Object.keys(agent.env).length > 0;
  if (bringsMore && !isTheParents && (grant || parent.sandboxed)) {
    throw widening(
      `use the agent "${agent.name}", which has a program, arguments or variables of its own`,
      "leave out --agent",
    );
  }
  if (!grant || asked.command) return asked;

  const fallback = STRICTEST_FIRST.find((mode) => mode === grant.permissions || mode === agent.permissions);
  const { permissions = fallback, allow = agent.harness === grant.harness ? grant.allow : [] } = asked;
  if (permissions && isWider(permissions, grant.permissions)) {
    throw widening(
      `have --permissions ${permissions} where its parent has ${grant.permissions}`,
      "leave out --permissions",
    );
  }
  const extra = [allow].flat().find((rule) => !grants(grant, rule));
  if (extra !== undefined) {
    throw widening(`be allowed ${JSON.stringify(extra)}, which its parent is not`, "leave out that --allow");
  }
  const agent_args = confineArguments(asked, agent, grant);
  return { ...asked, permissions, allow: allow.length > 0 ? allow : undefined, agent_args };
}

/** warden cannot tell which of a harness's arguments widen and which narrow, so a child has exactly its parent's. */
function confineArguments(
  { agent_args: asked }: RunSpec,
  { name }: Agent,
  grant: Grant,
): string[] | undefined {
  const inherited = name === grant.agent || name === grant.harness ? grant.args : undefined;
  if (asked === undefined || isDeepStrictEqual(asked, inherited ?? [])) return inherited;
  throw widening("choose its own --agent-arg", "leave out --agent-arg: the same agent gets its parent's");
}

/** Drops the allow rules that came from the child's agent or project and that the parent does not have. */
export function withGrantedRules(work: Work, grant: Grant | null): Work {
  return grant ? { ...work, allow: work.allow.filter((rule) => grants(grant, rule)) } : work;
}

function grants({ permissions, allow }: Grant, rule: string): boolean {
  return permissions === "all" || allow.includes(rule);
}

function isWider(mode: PermissionMode, than: PermissionMode): boolean {
  return STRICTEST_FIRST.indexOf(mode) > STRICTEST_FIRST.indexOf(than);
}
