import { composePaginateRest } from "@octokit/plugin-paginate-rest";
import { messageOf } from "@warden/base";
import { type Connection, createClient } from "./client/create-client.ts";
import { type Forge, fullNameOf, type RepositoryName, toPullRequest } from "./forge.ts";
import { gitHubComments } from "./github/comments.ts";
import { gitHubIssues } from "./github/issues.ts";
import { gitHubPeople } from "./github/people.ts";
import { gitHubProgress } from "./github/progress.ts";
import { isGitHubCloud } from "./site.ts";

/** `source` is the repository that the branches are in. */
export function gitHub(connection: Connection, source: RepositoryName): Forge {
  const { site } = connection;
  const isFork = fullNameOf(source) !== fullNameOf(site);
  // An organisation can fork its own repository, and then the owner does not tell the two apart.
  const isOwnFork = isFork && source.owner.toLowerCase() === site.owner.toLowerCase();
  const octokit = createClient(connection, apiOf(site.url));
  const repository = { owner: site.owner, repo: site.repo };

  return {
    ...gitHubProgress(octokit, connection, apiOf(site.url)),
    ...gitHubPeople(octokit, site),
    ...gitHubComments(octokit, site),
    ...gitHubIssues(octokit, site),

    async pullRequestsFrom(branch) {
      const query = {
        ...repository,
        head: `${source.owner}:${branch}`,
        state: "all",
        per_page: 100,
      } as const;
      const pulls = await composePaginateRest(octokit, "GET /repos/{owner}/{repo}/pulls", query);
      return pulls
        .filter(({ head }) => !isOwnFork || head.repo?.full_name.toLowerCase() === fullNameOf(source))
        .map(toPullRequest);
    },

    async pullRequest(pull_number) {
      const pull = { ...repository, pull_number };
      const { data } = await octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", pull);
      return toPullRequest(data);
    },

    async open({ branch, base, title, body, draft }) {
      const head = isFork ? `${source.owner}:${branch}` : branch;
      const proposal = { head, base, title, body, draft, ...(isOwnFork && { head_repo: source.repo }) };
      const reply = await octokit
        .request("POST /repos/{owner}/{repo}/pulls", { ...repository, ...proposal })
        .catch((error: unknown) =>
          messageOf(error).includes("A pull request already exists") ? null : Promise.reject(error),
        );
      return reply && toPullRequest(reply.data);
    },

    async update({ number: pull_number }, change) {
      const changed = { ...repository, pull_number, ...change };
      const { data } = await octokit.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", changed);
      return toPullRequest(data);
    },
  };
}

/** Enterprise Server keeps its API below its own address; GitHub's own clouds keep it on another host. */
export function apiOf(url: string): string {
  return isGitHubCloud(url) ? `https://api.${new URL(url).host}` : `${url}/api/v3`;
}
