import type { Octokit } from "@octokit/core";
import type { Comments } from "../comments.ts";
import type { RepositoryName } from "../forge.ts";
import { authorOf, type Posted, unknownEditor } from "./authors.ts";

interface Reply extends Posted {
  id: number;
  html_url: string;
  body: string;
  created_at: string;
  updated_at: string;
}

export function giteaComments(octokit: Octokit, { owner, repo }: RepositoryName): Comments {
  const path: string = "/repos/{owner}/{repo}/issues/{number}/comments";
  return {
    // Gitea gives this list whole.
    async comments(number) {
      const replies: Reply[] = (await octokit.request(`GET ${path}`, { owner, repo, number })).data;
      const isEdited = ({ created_at, updated_at }: Reply): boolean => updated_at !== created_at;
      const editor = replies.some(isEdited) ? await unknownEditor(octokit, { owner, repo }) : null;
      return replies.map((reply) => ({
        id: reply.id,
        url: reply.html_url,
        body: reply.body,
        author: authorOf(reply),
        editor: editor && isEdited(reply) ? editor : { kind: "none" },
        createdAt: reply.created_at,
        updatedAt: reply.updated_at,
      }));
    },

    async postComment(number, body) {
      await octokit.request(`POST ${path}`, { owner, repo, number, body });
    },
  };
}
