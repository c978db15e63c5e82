import type { Octokit } from "@octokit/core";
import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import type { Comments } from "../comments.ts";
import type { ForgeSite } from "../forge.ts";
import { withEditors } from "./edits.ts";

export function gitHubComments(octokit: Octokit, site: ForgeSite): Comments {
  const { owner, repo } = site;
  return {
    async comments(issue_number) {
      const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments";
      const replies = await composePaginateRest(octokit, route, { owner, repo, issue_number, per_page: 100 });
      return (await withEditors(octokit, site, replies)).map((reply) => ({
        id: reply.id,
        url: reply.html_url,
        body: reply.body,
        author: reply.user?.login ?? null,
        editor: reply.editor,
        createdAt: reply.created_at,
        updatedAt: reply.updated_at,
      }));
    },

    async postComment(issue_number, body) {
      const route = "POST /repos/{owner}/{repo}/issues/{issue_number}/comments";
      await octokit.request(route, { owner, repo, issue_number, body });
    },
  };
}
