import type { Octokit } from "@octokit/core";
import type { PullRequestReply, RepositoryName } from "../forge.ts";

/** Gitea gives the branch's present tip even after the merge. Only the pull request's own ref stays at what was merged. */
export async function withMergedHead<Reply extends PullRequestReply>(
  octokit: Octokit,
  { owner, repo }: RepositoryName,
  reply: Reply,
): Promise<Reply> {
  if (!reply.merged_at) return reply;
  const route: string = `GET /repos/{owner}/{repo}/git/refs/pull/${reply.number}/head`;
  const { data } = await octokit.request(route, { owner, repo });
  const [ref]: { object: { sha: string } }[] = [data].flat();
  return { ...reply, head: { ...reply.head, sha: ref?.object.sha ?? reply.head.sha } };
}
