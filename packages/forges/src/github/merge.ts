import type { Octokit } from "@octokit/core";
import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import type { RepositoryName } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";
import type { PullStatus } from "../progress.ts";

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
  if (rules.includes("merge_queue")) return `${pull.base} takes changes only from a merge queue`;
  if (rules.includes("update")) return `only those who may bypass its rules can update ${pull.base}`;

  const { data } = await octokit.request("GET /repos/{owner}/{repo}", { owner, repo });
  // A squash comes first, since it also suits a branch whose history must be linear.
  const merge_method =
    data.allow_squash_merge !== false ? "squash" : data.allow_rebase_merge !== false ? "rebase" : "merge";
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

async function rulesOf(octokit: Octokit, repository: RepositoryName, branch: string): Promise<string[]> {
  try {
    const rules = await composePaginateRest(octokit, "GET /repos/{owner}/{repo}/rules/branches/{branch}", {
      ...repository,
      branch,
      per_page: 100,
    });
    return rules.map(({ type }) => type);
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
