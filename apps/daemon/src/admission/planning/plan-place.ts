import fs from "node:fs";
import path from "node:path";
import { badInput, isRepoUrl } from "@warden/base";
import { findRepository, type Repository } from "@warden/git";
import type { Environment, Project, RunSpec } from "@warden/protocol";
import { flagOf, optionsWhere } from "@warden/protocol";
import { requireDirectory } from "../../repos/require-directory.ts";
import type { Repositories } from "../../repos/workspaces/repositories.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { FollowUp } from "./follow-up.ts";
import { NO_FOLDER } from "./lent-folder.ts";
import { type Checkout, planCheckout } from "./plan-checkout.ts";
import { worksInPlace } from "./works-in-place.ts";

/** Where a run works. */
export interface Place {
  cwd: string;
  /** Set if the run gets a workspace of its own. */
  checkout: Checkout | null;
  warnings: string[];
}

export interface Origin {
  /** Null for a request from the API, which stands in no directory. */
  cwd: string | null;
  home: string;
  env: Environment;
}

export interface Site extends Origin {
  umask: number;
  repositories: Repositories;
  /** The project that the run belongs to. Its repository and base are in the spec already. */
  project: Project | null;
  followUp: FollowUp | undefined;
  /** The run that dispatches it, if one does. */
  parent: RunRecord | undefined;
  isSandboxed: boolean;
}

export async function planPlace(spec: RunSpec, origin: Site): Promise<Place> {
  const { env, isSandboxed } = origin;
  if (spec.repo !== undefined)
    return inRepository(spec, await namedRepository(spec, spec.repo, origin), origin);

  if (spec.prompt !== undefined && spec.cwd === undefined && origin.cwd === null)
    throw badInput("an agent needs somewhere to work", 'give "repo" or "cwd"');
  if (!worksInPlace(spec, isSandboxed) && origin.cwd !== null) {
    const repository = await findRepository(requireDirectory(origin.cwd, origin), { env, isSearching: true });
    if (repository) return inRepository(spec, repository, origin);
  }
  const forWorkspaces = optionsWhere({ for: "workspace" }).find((key) => spec[key]);
  if (forWorkspaces) {
    const option = flagOf(forWorkspaces);
    throw badInput(
      `${option} is for a run with a workspace, and this one has none`,
      "name a git repository with `--repo PATH`; inside one, that is `--repo .`",
    );
  }
  if (isSandboxed && spec.cwd === undefined) return { cwd: NO_FOLDER, checkout: null, warnings: [] };
  const cwd = requireDirectory(spec.cwd ?? origin.cwd ?? origin.home, origin);
  const isUnexpected = spec.prompt !== undefined && spec.cwd === undefined;
  const warnings = isUnexpected ? [`${cwd} is in no git repository, so the agent edits it directly`] : [];
  return { cwd, checkout: null, warnings };
}

async function namedRepository(spec: RunSpec, repo: string, origin: Origin): Promise<Repository> {
  if (isRepoUrl(repo)) return inUrl(spec, repo);
  const dir = requireDirectory(repo, origin);
  const repository = await findRepository(dir, { env: origin.env });
  if (!repository) {
    throw badInput(
      `${dir} is not a git repository`,
      "run `git init` there, or use --cwd to work in it directly",
    );
  }
  if (spec.cwd === undefined) return repository;

  const subdirectory = path.relative(repository.root, fs.realpathSync(requireDirectory(spec.cwd, origin)));
  if (subdirectory.split(path.sep)[0] === "..") {
    throw badInput(
      `--cwd ${spec.cwd} is outside --repo ${repository.root}`,
      "give a folder inside it, or only one of the two",
    );
  }
  return { ...repository, subdirectory };
}

function inUrl({ cwd = "" }: RunSpec, url: string): Repository {
  const subdirectory = path.join(cwd, ".");
  if (path.isAbsolute(cwd) || subdirectory.split(path.sep)[0] === "..") {
    throw badInput(
      "with a URL, --cwd names a folder inside the repository",
      "give one such as `--cwd packages/api`",
    );
  }
  return { root: url, subdirectory };
}

async function inRepository(spec: RunSpec, repository: Repository, site: Site): Promise<Place> {
  const checkout = await planCheckout(spec, repository, site);
  return { cwd: path.join(checkout.dir, checkout.subdirectory), checkout, warnings: checkout.warnings };
}
