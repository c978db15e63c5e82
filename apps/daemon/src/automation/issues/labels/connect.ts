import { isRepoUrl } from "@warden/base";
import { connectForge, type Forge, type ForgeHints, forgeVariables, requireForge } from "@warden/forges";
import { guessDefaultBranch, type Remote } from "@warden/git";
import type { Environment, Project } from "@warden/protocol";
import { requireDestination } from "../../../changes/remotes.ts";
import { type Repositories, withoutForgeTokens } from "../../../repos/workspaces/repositories.ts";

/** The forge that has a project's issues, reached as its runs will reach it. The project need not be stored yet. */
export async function connectProject(
  repositories: Repositories,
  project: Project,
  source: string,
  variables: Environment,
): Promise<Forge> {
  const { remote, fork, hints } = await locate(repositories, project, source);
  const daemon = repositories.accessOf(undefined).env;
  return connectForge(remote, hints, [withoutForgeTokens(daemon), variables, daemon], fork);
}

/** Tries a project's label as its polling will. It gives the variables to keep of `envs`, and counts the issues. */
export async function tryLabel(
  repositories: Repositories,
  project: Project,
  source: string,
  envs: Environment[],
): Promise<{ variables: Environment; count: number }> {
  const { remote, fork, hints } = await locate(repositories, project, source);
  requireForge(remote, hints, fork);
  const variables = await forgeVariables(remote, hints, envs);
  const forge = await connectProject(repositories, project, source, variables);
  return { variables, count: (await forge.labelledIssues(project.issues ?? "")).length };
}

/** The issues are where the pull requests go: from a fork, in its upstream. */
async function locate(
  repositories: Repositories,
  { repo, forge, base }: Project,
  source: string,
): Promise<{ remote: Remote; fork: Remote; hints: ForgeHints }> {
  const use = {
    ...repositories.accessOf(undefined),
    repo: source,
    project: null,
    forge,
    pr: true,
    hasCredential: false,
  };
  const target = base ?? (isRepoUrl(repo) ? null : await guessDefaultBranch(repositories.gitOf(use)));
  const { remote, upstream } = await requireDestination(repositories, use, target);
  const hints = { ...(await repositories.hintsOf(use, [remote, upstream])), project: repo };
  return { remote: upstream ?? remote, fork: remote, hints };
}
