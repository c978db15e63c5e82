import path from "node:path";
import { badInput, isRepoUrl, publicRepo } from "@warden/base";
import type { Project, RunSpec } from "@warden/protocol";
import type { Projects } from "../../repos/projects/projects.ts";
import { repositoryKey } from "../../repos/projects/repository-key.ts";
import type { Origin } from "./plan-place.ts";
import { worksInPlace } from "./works-in-place.ts";

export interface Membership {
  project: Project | null;
  warnings: string[];
}

const NONE: Membership = { project: null, warnings: [] };

/** The project that a run names, or else the one whose repository it is given or works in. */
export async function findMembership(
  spec: RunSpec,
  origin: Origin,
  projects: Projects,
  isSandboxed: boolean,
): Promise<Membership> {
  const named = spec.project === undefined ? null : projects.require(spec.project);
  if (named && spec.repo === undefined) return { project: named, warnings: [] };

  const repo = repositoryOf(spec, origin);
  if (repo === null || projects.all().length === 0) return NONE;
  const isInPlace = worksInPlace(spec, isSandboxed);
  // A run with no workspace needs no git, so a folder that git refuses does not stop it.
  const key = await repositoryKey(repo, origin.env).catch((error) =>
    isInPlace ? repo : Promise.reject(error),
  );
  const owners = projects.withKey(key);
  if (named && !owners.includes(named)) {
    throw badInput(
      `${publicRepo(repo)} is not the repository of the project "${named.name}"`,
      "give --project or --repo, not both",
    );
  }
  if (named || owners.length < 2) return { project: named ?? owners[0] ?? null, warnings: [] };

  const shared = `the projects ${owners.map(({ name }) => `"${name}"`).join(" and ")} share this repository`;
  // A run that joined neither project would escape the limits of both. A run that works in place is let through,
  // because --project would move it to a workspace.
  if (!isInPlace && owners.some(hasLimit)) throw badInput(shared, "choose one with --project");
  if (spec.runtime === undefined && owners.some(confines))
    throw badInput(
      `${shared}, and one of them sandboxes its runs`,
      "choose one with --project, or give --runtime",
    );
  return { project: null, warnings: [`${shared}, so the run belongs to none; --project chooses one`] };
}

function repositoryOf({ repo, cwd }: RunSpec, origin: Origin): string | null {
  if (repo !== undefined && isRepoUrl(repo)) return repo;
  const given = repo ?? cwd;
  return given === undefined ? origin.cwd : path.resolve(origin.cwd ?? "/", given);
}

function hasLimit(project: Project): boolean {
  const { max_usd, max_usd_per_day, max_concurrent, timeout_ms } = project;
  return (max_usd ?? max_usd_per_day ?? max_concurrent ?? timeout_ms) !== null || confines(project);
}

function confines({ runtime, network }: Project): boolean {
  return (runtime ?? "local") !== "local" || (network ?? "open") !== "open";
}
