import type { Octokit } from "@octokit/core";
import type { ForgeSite } from "../forge.ts";
import { query } from "./graphql.ts";

interface Threads {
  nodes: { isResolved: boolean; comments: { nodes: { id: string }[] } }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      nodes { isResolved comments(first: 100) { nodes { id } } }
      pageInfo { hasNextPage endCursor }
    }
  } }
}`;

/** The node ids of the inline comments in a pull request's resolved threads, which only the GraphQL API tells. */
export async function findResolved(octokit: Octokit, site: ForgeSite, number: number): Promise<Set<string>> {
  const { owner, repo } = site;
  const resolved = new Set<string>();
  for (let after: string | null = null; ; ) {
    const { repository }: { repository: { pullRequest: { reviewThreads: Threads } } } = await query(
      octokit,
      site,
      THREADS,
      { owner, repo, number, after },
    );
    const { nodes, pageInfo }: Threads = repository.pullRequest.reviewThreads;
    for (const { comments } of nodes.filter(({ isResolved }) => isResolved))
      for (const { id } of comments.nodes) resolved.add(id);
    if (!pageInfo.hasNextPage) return resolved;
    after = pageInfo.endCursor;
  }
}
