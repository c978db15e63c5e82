import fs from "node:fs";
import path from "node:path";
import { badInput, isRepoUrl } from "@warden/base";
import { exportCommit, hasUncommittedChanges, resolveBase, snapshotUncommitted } from "@warden/git";
import type { Caller, RunGit, RunSpec } from "@warden/protocol";
import { requireDirectory } from "../../repos/require-directory.ts";
import { type GitRun, hasBranch } from "../../repos/workspaces/git-run.ts";
import { type WorkspaceParts, workspaceFor } from "../../repos/workspaces/workspace.ts";
import type { RunRecord } from "../../runs/record.ts";
import { widening } from "./widening.ts";

export interface ChildPlace {
  spec: RunSpec;
  /** Where in its workspace the child works, if it inherits a repository. */
  subdirectory: string | null;
}

/** Where a run works, as the host sees it. */
export function folderOf({ git, cwd, internal }: RunRecord): string {
  return git?.workspace ? path.join(git.workspace, internal.subdirectory) : cwd;
}

/** The project, repository, base and folder. */
export async function confinePlace(
  parts: WorkspaceParts,
  asked: RunSpec,
  parent: RunRecord,
  caller: Caller,
): Promise<ChildPlace> {
  if (asked.project !== undefined && asked.project !== parent.project) {
    throw widening("join a project other than its parent's", "leave out --project");
  }
  // Naming the project would give the child a workspace, where its parent has only a folder.
  const spec = { ...asked, project: (parent.git && parent.project) ?? undefined };
  if (parent.sandboxed) return whereTheParentIs(spec, parent);
  if (hasBranch(parent)) return inRepository(parts, spec, parent, caller);

  if (spec.repo !== undefined && isRepoUrl(spec.repo)) throw otherRepository();
  for (const given of [spec.repo, spec.cwd ?? (spec.repo === undefined ? caller.cwd : undefined)]) {
    if (given !== undefined && placeWithin([parent.cwd], given, caller) === null) throw otherFolder(parent);
  }
  return { spec, subdirectory: null };
}

/** No path that a sandbox names or can write is looked at: it could be a link to anywhere, or hold git hooks. */
function whereTheParentIs(spec: RunSpec, parent: RunRecord): ChildPlace {
  const { git, cwd, internal } = parent;
  const own = [undefined, ".", cwd, folderOf(parent), git?.repo, git?.workspace];
  if (!own.includes(spec.cwd)) throw widening("choose its folder from inside a sandbox", "leave out --cwd");
  if (git ? !own.includes(spec.repo) : spec.repo !== undefined) throw otherRepository();
  if (spec.include_dirty || (spec.base !== undefined && spec.base !== git?.base)) {
    throw widening("choose its base from inside a sandbox", "leave out --base and --include-dirty");
  }
  return git
    ? {
        spec: { ...spec, repo: git.repo, base: git.base, cwd: undefined },
        subdirectory: internal.subdirectory,
      }
    : { spec: { ...spec, cwd }, subdirectory: null };
}

async function inRepository(
  parts: WorkspaceParts,
  spec: RunSpec,
  parent: GitRun,
  caller: Caller,
): Promise<ChildPlace> {
  const { git } = parent;
  const roots = [git.workspace, git.repo]
    .filter((root) => root !== null)
    .filter((root) => fs.existsSync(root));
  const { repo = git.repo } = spec;
  if (repo !== git.repo && (isRepoUrl(repo) || placeWithin(roots, repo, caller) === null)) {
    throw otherRepository();
  }
  const subdirectory = placeWithin(roots, spec.cwd ?? caller.cwd, caller);
  if (subdirectory === null && spec.cwd !== undefined) throw otherFolder(parent);
  const base = await baseOf(spec, git, caller);
  if (git.workspace !== null) await exportCommit(workspaceFor(parts, parent, caller), base);
  return {
    spec: { ...spec, repo: git.repo, base, include_dirty: undefined, cwd: undefined },
    subdirectory: subdirectory ?? parent.internal.subdirectory,
  };
}

/** As for any caller, it is the caller's HEAD: so a child sees what its parent has committed. */
async function baseOf({ base, include_dirty }: RunSpec, git: RunGit, { env }: Caller): Promise<string> {
  if (include_dirty && base !== undefined) {
    throw badInput("--include-dirty builds on HEAD, so it cannot go with --base", "leave out one of the two");
  }
  if (git.workspace === null) return base ?? git.base;
  return include_dirty && (await hasUncommittedChanges(git.workspace, { env }))
    ? snapshotUncommitted(git.workspace, { env })
    : resolveBase(git.workspace, base, { env });
}

/** The folder's path from the first root that holds it, or null if none does. */
function placeWithin(roots: string[], given: string, caller: Caller): string | null {
  const folder = fs.realpathSync(requireDirectory(given, caller));
  const paths = roots.map((root) => path.relative(fs.realpathSync(root), folder));
  return paths.find((relative) => relative.split(path.sep)[0] !== "..") ?? null;
}

function otherRepository(): Error {
  return widening("use a repository other than its parent's", "leave out --repo");
}

function otherFolder(parent: RunRecord): Error {
  return widening(`work outside its parent's folder, ${folderOf(parent)}`, "give a --cwd inside that folder");
}
