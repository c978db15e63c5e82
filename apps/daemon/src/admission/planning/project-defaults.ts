import { isRepoUrl } from "@warden/base";
import type { PermissionMode, Project, RunSpec } from "@warden/protocol";
import type { Projects } from "../../repos/projects/projects.ts";
import { type Agent, type Agents, SHELL } from "./agents.ts";
import { worksInPlace } from "./works-in-place.ts";

export const STRICTEST_FIRST: PermissionMode[] = ["edits", "ask", "all"];

/** Fills in what the run leaves to its project. The result's `repo` and `env` may hold the project's secrets. */
export function inheritSpec(
  spec: RunSpec,
  project: Project,
  { projects, agents }: { projects: Projects; agents: Agents },
  isSandboxed = false,
): RunSpec {
  const takesCommands = agents.get(project.agent ?? "")?.harness === SHELL;
  const agent = takesCommands === (spec.command !== undefined) ? project.agent : null;
  // Uncommitted changes build on HEAD, whatever the project's base.
  const base = spec.include_dirty || worksInPlace(spec, isSandboxed) ? null : project.base;
  const isSameUrl = spec.repo === project.repo && isRepoUrl(project.repo);
  const usesSource = isSameUrl || (spec.repo === undefined && spec.project !== undefined);
  return {
    ...spec,
    agent: spec.agent ?? agent ?? undefined,
    base: spec.base ?? base ?? undefined,
    runtime: spec.runtime ?? project.runtime ?? undefined,
    network: spec.network ?? project.network ?? undefined,
    timeout: spec.timeout ?? project.timeout_ms ?? undefined,
    env: project.env_names.length > 0 ? { ...projects.variables(project), ...spec.env } : spec.env,
    repo: usesSource ? projects.source(project) : spec.repo,
  };
}

/** The agent as it works for this project: the lower cap, the stricter permissions, and the rules of both. */
export function inheritAgent(
  agent: Agent,
  project: Partial<Pick<Project, "max_usd" | "permissions" | "allow">>,
): Agent {
  if (agent.harness === SHELL) return agent;
  const caps = [agent.max_usd, project.max_usd].filter((cap) => typeof cap === "number");
  return {
    ...agent,
    max_usd: caps.length > 0 ? Math.min(...caps) : undefined,
    permissions: STRICTEST_FIRST.find((mode) => mode === agent.permissions || mode === project.permissions),
    allow: [...agent.allow, ...(project.allow ?? [])],
  };
}
