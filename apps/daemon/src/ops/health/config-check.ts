import { closestHint } from "@warden/base";
import type { ConfigRemark, HealthCheck } from "@warden/protocol";
import { warn } from "../check.ts";

/** What in the config is valid, and yet does not do what its writer meant. */
export interface ConfigDoubts {
  blankKeys: string[];
  publicProjects: string[];
}

/** There is a check only while there is a warning. `projects` is null while they are not known. */
export function configChecks(doubts: ConfigDoubts, projects: string[] | null): HealthCheck[] {
  const warnings = configWarnings(doubts, projects);
  const [first] = warnings;
  if (!first) return [];
  return [warn("config", warnings.map(({ detail }) => detail).join("; "), first.next_step)];
}

export function configWarnings(
  { blankKeys, publicProjects }: ConfigDoubts,
  projects: string[] | null,
): ConfigRemark[] {
  const blanks = blankKeys.map((key) => ({
    detail: `"${key}" has no value, so it has no effect`,
    next_step: "give it a value in config.yaml or take it out, then run `warden daemon restart`",
  }));
  const unknown = publicProjects
    .filter((name) => projects !== null && !projects.includes(name))
    .map((name) => ({
      detail: `"web.public_projects" names "${name}", which is no project${closestHint(name, projects ?? [])}`,
      next_step: "add that project, or correct its name in config.yaml and run `warden daemon restart`",
    }));
  return [...blanks, ...unknown];
}
