import fs from "node:fs";
import path from "node:path";
import {
  findRepository,
  hasUncommittedChanges,
  type Repository,
  resolveBase,
  snapshotUncommitted,
} from "@warden/git";
import type { Environment, Project, RunSpec } from "@warden/protocol";
import { badInput } from "./bad-input.ts";

/** Where a run works. */
export interface Place {
  cwd: string;
  /** Set if the run gets a workspace of its own. */
  checkout: (Repository & { base: string }) | null;
  warnings: string[];
}

export interface Origin {
  /** Null for a request from the API, which stands in no directory. */
  cwd: string | null;
  home: string;
  env: Environment;
  /** The project that the run belongs to. Its repository and base are in the spec already. */
  project?: Project | null;
}

export async function planPlace(spec: RunSpec, origin: Origin): Promise<Place> {
  const { env } = origin;
  if (spec.repo !== undefined) return inRepository(spec, await namedRepository(spec, spec.repo, origin), env);

  if (spec.prompt !== undefined && spec.cwd === undefined) {
    if (origin.cwd === null) throw badInput("an agent needs somewhere to work", 'give "repo" or "cwd"');
    const repository = await findRepository(requireDirectory(origin.cwd, origin), { env });
    if (repository) return inRepository(spec, repository, env);
  }
  if (spec.base !== undefined || spec.include_dirty) {
    const option = spec.include_dirty ? "--include-dirty" : "--base";
    throw badInput(`${option} is for a run with a workspace, and this one has none`, "add `--repo .`");
  }
  const cwd = requireDirectory(spec.cwd ?? origin.cwd ?? origin.home, origin);
  const isUnexpected = spec.prompt !== undefined && spec.cwd === undefined;
  const warnings = isUnexpected ? [`${cwd} is in no git repository, so the agent edits it directly`] : [];
  return { cwd, checkout: null, warnings };
}

async function namedRepository(spec: RunSpec, repo: string, origin: Origin): Promise<Repository> {
  if (/^(\w+:\/\/|[\w.-]+@[\w.-]+:)/.test(repo)) {
    throw badInput(
      "--repo takes a local path, not a URL",
      "clone the repository, and give the path of the clone",
    );
  }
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

async function inRepository(spec: RunSpec, repository: Repository, env: Environment): Promise<Place> {
  const { root, subdirectory } = repository;
  if (spec.include_dirty && spec.base !== undefined) {
    throw badInput("--include-dirty builds on HEAD, so it cannot go with --base", "leave out one of the two");
  }
  const committed = await resolveBase(root, spec.base, { env });
  const isDirty = spec.base === undefined && (await hasUncommittedChanges(root, { env }));
  const base = isDirty && spec.include_dirty ? await snapshotUncommitted(root, { env }) : committed;
  const leftOut = `the uncommitted changes in ${root} are left out; --include-dirty carries them in`;
  return {
    cwd: path.join(root, subdirectory),
    checkout: { ...repository, base },
    warnings: isDirty && !spec.include_dirty ? [leftOut] : [],
  };
}

export function requireDirectory(given: string, origin: Pick<Origin, "cwd">): string {
  if (origin.cwd === null && !path.isAbsolute(given)) {
    throw badInput(
      `the path "${given}" is relative, and this request comes from no directory`,
      "give an absolute path",
    );
  }
  const dir = path.resolve(origin.cwd ?? "/", given);
  const problem = problemWith(dir);
  if (problem) throw badInput(`${dir} ${problem}`, "give a directory that exists and that you can enter");
  return dir;
}

function problemWith(dir: string): string | null {
  try {
    if (!fs.statSync(dir).isDirectory()) return "is not a directory";
    fs.accessSync(dir, fs.constants.X_OK);
    return null;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES" ? "cannot be entered" : "does not exist";
  }
}
