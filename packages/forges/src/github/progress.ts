import type { Octokit } from "@octokit/core";
import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import type { Connection } from "../client/create-client.ts";
import { readEndOfLog } from "../client/read-log.ts";
import { toPullRequest } from "../forge.ts";
import {
  type CiCheck,
  LAST_UPDATES,
  type Progress,
  type PullStatus,
  type Review,
  stateOfStatus,
  updatesOf,
} from "../progress.ts";
import { checkRunsOf } from "./check-runs.ts";
import { withEditors } from "./edits.ts";
import { mergePull } from "./merge.ts";
import { findResolved } from "./threads.ts";

const MERGEABLE: Record<string, PullStatus["mergeable"]> = {
  clean: "yes",
  has_hooks: "yes",
  // Only checks that no rule requires are failing.
  unstable: "yes",
  dirty: "conflict",
  blocked: "blocked",
  behind: "blocked",
  draft: "blocked",
};
const VERDICTS: Record<string, Review["verdict"]> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes_requested",
  COMMENTED: null,
};
const PAGE = 100;

export function gitHubProgress(octokit: Octokit, connection: Connection, api: string): Progress {
  const { site } = connection;
  const { owner, repo } = site;

  async function pullStatus(pull_number: number): Promise<PullStatus> {
    const { data } = await octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
      owner,
      repo,
      pull_number,
    });
    return {
      ...toPullRequest(data),
      base: data.base.ref,
      baseCommit: data.base.sha,
      mergeable: MERGEABLE[data.mergeable_state] ?? "unknown",
      mergeCommit: data.merged ? data.merge_commit_sha : null,
      updatedAt: Date.parse(data.updated_at),
    };
  }

  // The paging plugin does not understand this reply, whose list is one field among many.
  async function statuses(ref: string, page = 1): Promise<CiCheck[]> {
    const { data } = await octokit.request("GET /repos/{owner}/{repo}/commits/{ref}/status", {
      owner,
      repo,
      ref,
      page,
      per_page: PAGE,
    });
    const found = data.statuses.map(({ context, state, description }) => ({
      name: context,
      state: stateOfStatus(state),
      summary: description ?? "",
    }));
    return found.length < PAGE ? found : [...found, ...(await statuses(ref, page + 1))];
  }

  /** The ids of the approvals that a push has dismissed. Only the event of its dismissal tells that from a person's doing. */
  async function staleApprovals(issue_number: number): Promise<number[]> {
    const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/events";
    const events = await composePaginateRest(octokit, route, { owner, repo, issue_number, per_page: PAGE });
    return events.flatMap((event) =>
      "dismissed_review" in event && event.dismissed_review.dismissal_commit_id
        ? event.dismissed_review.review_id
        : [],
    );
  }

  return {
    pullStatus,

    async lastUpdates() {
      const query = {
        owner,
        repo,
        state: "all",
        sort: "updated",
        direction: "desc",
        per_page: LAST_UPDATES,
      } as const;
      return updatesOf((await octokit.request("GET /repos/{owner}/{repo}/pulls", query)).data);
    },

    checks: async (ref) => [...(await statuses(ref)), ...(await checkRunsOf(octokit, site, ref))],

    endOfLog: async ({ jobId }) =>
      jobId === undefined
        ? null
        : readEndOfLog(connection, `${api}/repos/${owner}/${repo}/actions/jobs/${jobId}/logs`),

    async reviews(pull_number) {
      const pull = { owner, repo, pull_number, per_page: PAGE };
      const all = await composePaginateRest(
        octokit,
        "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
        pull,
      );
      // Each inline comment is part of a review.
      if (all.length === 0) return { reviews: [], inline: [] };
      const told = all.filter(({ state }) => Object.hasOwn(VERDICTS, state));
      // A review has no time of its last edit, so any with a text may have been edited.
      const dated = told.map((review) => ({
        ...review,
        created_at: "",
        updated_at: review.body ? "unknown" : "",
      }));
      const comments = await composePaginateRest(
        octokit,
        "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
        pull,
      );
      const hasDismissedComment = all.some(
        ({ id, state }) =>
          state === "DISMISSED" && comments.some((comment) => comment.pull_request_review_id === id),
      );
      const stale = hasDismissedComment ? await staleApprovals(pull_number) : [];
      const standing = new Set<number | null>([...told.map(({ id }) => id), ...stale]);
      const submitted = comments.filter((comment) => standing.has(comment.pull_request_review_id));
      const resolved = submitted.length > 0 ? await findResolved(octokit, site, pull_number) : null;
      const open = submitted.filter(({ node_id }) => !resolved?.has(node_id));
      return {
        reviews: (await withEditors(octokit, site, dated)).map(({ id, user, editor, state, body }) => ({
          id,
          author: user?.login ?? null,
          editor,
          verdict: VERDICTS[state] ?? null,
          body,
        })),
        inline: (await withEditors(octokit, site, open)).map(
          ({ id, user, editor, body, path, line, original_line }) => ({
            id,
            author: user?.login ?? null,
            editor,
            body,
            path,
            line: line ?? original_line ?? null,
          }),
        ),
      };
    },

    async retarget(pull_number, base) {
      await octokit.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", {
        owner,
        repo,
        pull_number,
        base,
      });
    },

    merge: async (number, commit) => ({
      refusal: await mergePull(octokit, site, await pullStatus(number), commit),
    }),
  };
}
