import type { Octokit } from "@octokit/core";
import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import type { RepositoryName } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";
import type { PullStatus } from "../progress.ts";

type Rule = { type: string; parameters?: object };

/** A squash comes first, since it also suits a branch whose history must be linear. */
const METHODS = ["squash", "rebase", "merge"] as const;
const NOT_ALLOWED = 405;
const HEAD_MOVED = 409;

/**
 * Gives the reason if it does not merge. GitHub lets an administrator's token past its rules with no word of that, so it is
 * asked to merge only what it has just said that anyone could.
 */
export async function mergePull(
  octokit: Octokit,
  { owner, repo }: RepositoryName,
  pull: PullStatus,
  sha: string,
): Promise<string | null> {
  if (pull.mergeable !== "yes") return "its rules are not met";
  const rules = await rulesOf(octokit, { owner, repo }, pull.base);
  if (rules.some(({ type }) => type === "merge_queue"))
    return `${pull.base} takes changes only from a merge queue`;
  if (rules.some(({ type }) => type === "update"))
    return `only those who may bypass its rules can update ${pull.base}`;

  const { data } = await octokit.request("GET /repos/{owner}/{repo}", { owner, repo });
  const offered = {
    squash: data.allow_squash_merge,
    rebase: data.allow_rebase_merge,
    merge: data.allow_merge_commit,
  };
  const merge_method = METHODS.find(
    (method) => offered[method] !== false && rules.every((rule) => allows(rule, method)),
  );
  if (!merge_method) return `the repository and the rules of ${pull.base} have no merge method in common`;
  try {
    await octokit.request("PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge", {
      owner,
      repo,
      pull_number: pull.number,
      sha,
      merge_method,
    });
    return null;
  } catch (error) {
    if (error instanceof ForgeError && (error.status === NOT_ALLOWED || error.status === HEAD_MOVED))
      return error.said;
    throw error;
  }
}

function allows({ type, parameters = {} }: Rule, method: string): boolean {
  if (type === "required_linear_history") return method !== "merge";
  const methods = "allowed_merge_methods" in parameters ? parameters.allowed_merge_methods : null;
  return !Array.isArray(methods) || methods.includes(method);
}

async function rulesOf(octokit: Octokit, repository: RepositoryName, branch: string): Promise<Rule[]> {
  try {
    return await composePaginateRest(octokit, "GET /repos/{owner}/{repo}/rules/branches/{branch}", {
      ...repository,
      branch,
      per_page: 100,
    });
  } catch (error) {
    // An old Enterprise Server has no rulesets, nor has a private repository on the free plan.
    if (
      error instanceof ForgeError &&
      (error.status === 404 || (error.status === 403 && /upgrade/i.test(error.said)))
    )
      return [];
    throw error;
  }
}
