import type { Octokit } from "@octokit/core";
import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import type { ForgeSite } from "../forge.ts";
import type { CiCheck } from "../progress.ts";

const ACTIONS = "github-actions";
const PAGE = 100;
const CONCLUSIONS: Record<string, CiCheck["state"]> = {
  success: "passed",
  neutral: "passed",
  skipped: "passed",
  failure: "failed",
  timed_out: "failed",
};

/** The check runs of a commit that count. A workflow that is started anew leaves its earlier ones in GitHub's list. */
export async function checkRunsOf(octokit: Octokit, site: ForgeSite, ref: string): Promise<CiCheck[]> {
  const { owner, repo } = site;
  const route = "GET /repos/{owner}/{repo}/commits/{ref}/check-runs";
  const runs = await composePaginateRest(octokit, route, { owner, repo, ref, per_page: PAGE });
  type CheckRun = (typeof runs)[number];
  const laterNamesakes = (run: CheckRun): CheckRun[] =>
    runs.filter(({ name, app, id }) => name === run.name && app?.slug === run.app?.slug && id > run.id);

  // Jobs of different workflows often share a name, and one that passed must not hide another that failed.
  const isInDoubt = (run: CheckRun): boolean =>
    run.app?.slug === ACTIONS &&
    laterNamesakes(run).some(({ check_suite }) => check_suite?.id !== run.check_suite?.id);
  const commit = runs.find(isInDoubt)?.head_sha;
  const workflows = commit === undefined ? null : await workflowsOf(octokit, site, commit);
  const workflowOf = ({ check_suite }: CheckRun): number | undefined => workflows?.get(check_suite?.id);
  const isReplaced = (run: CheckRun): boolean =>
    run.conclusion !== null && laterNamesakes(run).some((later) => workflowOf(later) === workflowOf(run));

  return runs
    .filter((run) => !isReplaced(run))
    .map(({ id, name, conclusion, output, app }) => ({
      name,
      state: conclusion === null ? "pending" : (CONCLUSIONS[conclusion] ?? "inconclusive"),
      summary: [output.title, output.summary, output.text].filter(Boolean).join("\n\n"),
      ...(app?.slug === ACTIONS && { jobId: id }),
    }));
}

/** The id of the workflow behind each check suite of a commit. */
async function workflowsOf(
  octokit: Octokit,
  { owner, repo }: ForgeSite,
  head_sha: string,
): Promise<Map<number | undefined, number>> {
  const route = "GET /repos/{owner}/{repo}/actions/runs";
  const runs = await composePaginateRest(octokit, route, { owner, repo, head_sha, per_page: PAGE });
  return new Map(runs.map(({ check_suite_id, workflow_id }) => [check_suite_id, workflow_id]));
}
