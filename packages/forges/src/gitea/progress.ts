import type { Octokit } from "@octokit/core";
import type { Connection } from "../client/create-client.ts";
import { readEndOfLog } from "../client/read-log.ts";
import { type PullRequestReply, toPullRequest } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";
import {
  type InlineComment,
  LAST_UPDATES,
  type Progress,
  type Review,
  stateOfStatus,
  updatesOf,
} from "../progress.ts";
import { authorOf, type Posted, unknownEditor } from "./authors.ts";
import { withMergedHead } from "./merged-head.ts";
import { readTimeline } from "./timeline.ts";

interface PullReply extends PullRequestReply {
  base: { ref: string; sha: string };
  mergeable: boolean;
  merge_commit_sha: string | null;
  updated_at: string;
}

interface StatusReply {
  context: string;
  status: string;
  description: string;
}

interface ReviewReply extends Posted {
  id: number;
  state: string;
  body: string;
  dismissed: boolean;
  comments_count: number;
}

interface InlineReply extends Posted {
  id: number;
  body: string;
  path: string;
  /** The line after the change, and the one before it. The other is 0. */
  position: number;
  original_position: number;
  resolver: object | null;
  created_at: string;
  updated_at: string;
}

interface Job {
  id: number;
  name: string;
  conclusion: string;
}

const VERDICTS: Record<string, Review["verdict"]> = {
  APPROVED: "approved",
  REQUEST_CHANGES: "changes_requested",
  COMMENT: null,
};
const NOT_ALLOWED = 405;
const CONFLICT = 409;

export function giteaProgress(octokit: Octokit, connection: Connection, api: string): Progress {
  const { site } = connection;
  const { owner, repo } = site;

  async function call<Data>(method: string, path: string, parameters: object = {}): Promise<Data> {
    const route: string = `${method} /repos/{owner}/{repo}${path}`;
    return (await octokit.request(route, { owner, repo, ...parameters })).data;
  }

  /** A server sets its own size of page, so only an empty one shows the end. */
  async function allPages<Item>(read: (query: object) => Promise<Item[] | null>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; ; page++) {
      const more = await read({ page, limit: 50 });
      if (!more?.length) return items;
      items.push(...more);
    }
  }

  async function inlineOf(number: number, reviews: ReviewReply[]): Promise<InlineComment[]> {
    const replies: InlineReply[] = [];
    for (const { id } of reviews.filter(({ comments_count }) => comments_count > 0))
      replies.push(...(await call<InlineReply[]>("GET", `/pulls/${number}/reviews/${id}/comments`)));
    const isEdited = ({ created_at, updated_at }: InlineReply): boolean => updated_at !== created_at;
    const editor = replies.some(isEdited) ? await unknownEditor(octokit, site) : null;
    return replies
      .filter(({ resolver }) => !resolver)
      .map((reply) => ({
        id: reply.id,
        author: authorOf(reply),
        editor: editor && isEdited(reply) ? editor : { kind: "none" },
        body: reply.body,
        path: reply.path,
        line: reply.position || reply.original_position || null,
      }));
  }

  /** The ids of the reviews that a person has dismissed. Gitea's own dismissals leave no entry. */
  async function dismissedByHand(number: number): Promise<number[]> {
    const entries = await readTimeline<{ id: number; type: string; review_id: number }>(
      octokit,
      site,
      number,
    );
    return entries.filter(({ type }) => type === "dismiss_review").map(({ review_id }) => review_id);
  }

  return {
    async pullStatus(number) {
      const reply = await withMergedHead(octokit, site, await call<PullReply>("GET", `/pulls/${number}`));
      return {
        ...toPullRequest(reply),
        base: reply.base.ref,
        baseCommit: reply.base.sha,
        // Gitea says the same of a draft, and of one that it is still checking. It does not tell whether its rules are met.
        mergeable: reply.mergeable ? "yes" : "conflict",
        mergeCommit: reply.merge_commit_sha,
        updatedAt: Date.parse(reply.updated_at),
      };
    },

    lastUpdates: async () =>
      updatesOf(
        await call<PullReply[]>("GET", "/pulls", { state: "all", sort: "recentupdate", limit: LAST_UPDATES }),
      ),

    async checks(ref) {
      const statuses = await allPages(
        async (query) =>
          (await call<{ statuses: StatusReply[] | null }>("GET", "/commits/{ref}/status", { ref, ...query }))
            .statuses,
      );
      return statuses.map(({ context, status, description }) => ({
        name: context,
        state: stateOfStatus(status),
        summary: description,
      }));
    },

    // Gitea Actions names a job's status "WORKFLOW / JOB (EVENT)".
    async endOfLog({ name }, head_sha) {
      const jobName = / \/ (.+) \(\w+\)$/.exec(name)?.[1];
      if (jobName === undefined) return null;
      const { workflow_runs: runs } = await call<{ workflow_runs: { id: number }[] | null }>(
        "GET",
        "/actions/runs",
        { head_sha },
      );
      for (const run of runs ?? []) {
        const { jobs } = await call<{ jobs: Job[] | null }>("GET", `/actions/runs/${run.id}/jobs`);
        const job = jobs?.find((each) => each.name === jobName && each.conclusion === "failure");
        if (job) return readEndOfLog(connection, `${api}/repos/${owner}/${repo}/actions/jobs/${job.id}/logs`);
      }
      return null;
    },

    async reviews(number) {
      const all = await allPages((query) => call<ReviewReply[]>("GET", `/pulls/${number}/reviews`, query));
      const overruled = all.some(({ dismissed }) => dismissed) ? await dismissedByHand(number) : [];
      const submitted = all.filter(
        ({ id, state, dismissed }) =>
          Object.hasOwn(VERDICTS, state) && !(dismissed && overruled.includes(id)),
      );
      return {
        // An edit changes the comment that shows a review, and the review keeps its first text.
        reviews: submitted
          .filter(({ dismissed, state }) => !(dismissed && state === "APPROVED"))
          .map((reply) => ({
            id: reply.id,
            author: authorOf(reply),
            editor: { kind: "none" },
            // Gitea dismisses a review by itself when its author gives another, and what the first says still stands.
            verdict: reply.dismissed ? null : (VERDICTS[reply.state] ?? null),
            body: reply.body,
          })),
        inline: await inlineOf(number, submitted),
      };
    },

    async retarget(number, base) {
      await call("PATCH", `/pulls/${number}`, { base });
    },

    // Gitea holds an administrator to its rules too, unless the request has `force_merge`.
    async merge(number, head_commit_id) {
      const { default_merge_style } = await call<{ default_merge_style: string }>("GET", "");
      try {
        await call("POST", `/pulls/${number}/merge`, { Do: default_merge_style, head_commit_id });
        return { refusal: null };
      } catch (error) {
        if (error instanceof ForgeError && (error.status === NOT_ALLOWED || error.status === CONFLICT))
          return { refusal: error.said };
        throw error;
      }
    },
  };
}
