import type { Octokit } from "@octokit/core";
import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import type { ForgeSite } from "../forge.ts";
import { type IssueEvent, type Issues, onlyLabelled, toIssue } from "../issues.ts";
import { withEditors } from "./edits.ts";
import { bodyAt } from "./revisions.ts";

interface EventReply {
  id?: number;
  event?: string;
  actor?: { login: string } | null;
  created_at?: string;
  label?: { name: string | null };
  rename?: { from: string; to: string };
}

const ONE_ISSUE = "GET /repos/{owner}/{repo}/issues/{issue_number}";

export function gitHubIssues(octokit: Octokit, site: ForgeSite): Issues {
  const { owner, repo } = site;
  return {
    async labelledIssues(label) {
      const query = { owner, repo, labels: label, state: "open", direction: "asc", per_page: 100 } as const;
      return onlyLabelled(
        await composePaginateRest(octokit, "GET /repos/{owner}/{repo}/issues", query),
        label,
      );
    },

    issue: async (issue_number) =>
      toIssue((await octokit.request(ONE_ISSUE, { owner, repo, issue_number })).data),

    async issueEvents(issue_number) {
      const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/events";
      const replies = await composePaginateRest(octokit, route, { owner, repo, issue_number, per_page: 100 });
      return replies.flatMap(toEvents).sort((a, b) => a.id - b.id);
    },

    async issueBody(issue_number) {
      const { data } = await octokit.request(ONE_ISSUE, { owner, repo, issue_number });
      const [edited] = await withEditors(octokit, site, [data]);
      const { body, editor } = edited as NonNullable<typeof edited>;
      return { body, editor, author: data.user?.login ?? null };
    },

    async issueBodyAt(issue_number, time) {
      const { data } = await octokit.request(ONE_ISSUE, { owner, repo, issue_number });
      return bodyAt(octokit, site, data.node_id, time);
    },
  };
}

function toEvents({ id = 0, event, actor, created_at = "", label, rename }: EventReply): IssueEvent[] {
  const common = { id, actor: actor?.login ?? null, at: created_at };
  if (event === "labeled") return [{ ...common, kind: "labelled", label: label?.name ?? "" }];
  if (event === "unlabeled") return [{ ...common, kind: "unlabelled", label: label?.name ?? "" }];
  if (event === "renamed" && rename) return [{ ...common, kind: "renamed", ...rename }];
  return event === "closed" ? [{ ...common, kind: "closed" }] : [];
}
