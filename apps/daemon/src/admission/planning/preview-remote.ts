import { badInput, isRepoUrl } from "@warden/base";
import { findRepository } from "@warden/git";
import type { Change, QueryOf } from "@warden/protocol";
import { findRemote } from "../../changes/find-remote.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import { repositoryKey } from "../../repos/projects/repository-key.ts";
import { requireDirectory } from "../../repos/require-directory.ts";
import type { Repositories } from "../../repos/workspaces/repositories.ts";
import { withHome } from "./expand-home.ts";

/** How far the work of a new run could be taken, so that a form offers a pull request only where one can be opened. */
export async function previewRemote(
  projects: Projects,
  repositories: Repositories,
  query: QueryOf<"findRemote">,
  home: string,
): Promise<Change["remote"]> {
  const named = query.project === undefined ? null : projects.require(query.project);
  const given = named ? projects.source(named) : query.repo;
  if (given === undefined) throw badInput("no repository is named", 'give "project" or "repo"');
  const access = repositories.accessOf(undefined);
  const repo = isRepoUrl(given)
    ? given
    : (await findRepository(requireDirectory(withHome(given, home), { cwd: null }), access))?.root;
  if (repo === undefined) return null;
  const project = named ?? projects.withKey(await repositoryKey(repo, access.env))[0];
  const use = {
    repo,
    project: project?.name ?? null,
    forge: project?.forge ?? null,
    pr: true,
    hasCredential: false,
  };
  return findRemote(repositories, { ...access, ...use }, null);
}
