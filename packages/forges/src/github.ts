import { Octokit } from "@octokit/core";
import { messageOf, VERSION } from "@warden/base";
import {
  FORGE_DEADLINE_MS,
  type Forge,
  type ForgeSite,
  fullNameOf,
  type RepositoryName,
  toPullRequest,
} from "./forge.ts";
import { ForgeError } from "./forge-error.ts";
import { isGitHubCloud } from "./site.ts";

const quiet = (): void => {};

/** `source` is the repository that the branches are in. */
export function gitHub(site: ForgeSite, token: string, source: RepositoryName): Forge {
  const isFork = fullNameOf(source) !== fullNameOf(site);
  // An organisation can fork its own repository, and then the owner does not tell the two apart.
  const isOwnFork = isFork && source.owner.toLowerCase() === site.owner.toLowerCase();
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const octokit = new Octokit({ auth: token, baseUrl: apiOf(site.url), userAgent: `warden/${VERSION}`, log });
  const common = () => ({
    owner: site.owner,
    repo: site.repo,
    request: { signal: AbortSignal.timeout(FORGE_DEADLINE_MS) },
  });

  function refuse(error: unknown): never {
    const { response } = error as { response?: { status: number; headers: Record<string, string> } };
    const header = (name: string): string | undefined => response?.headers[name];
    throw new ForgeError(site, token, {
      status: response?.status ?? null,
      message: messageOf(error),
      header,
    });
  }

  return {
    async pullRequestsFrom(branch) {
      const query = { head: `${source.owner}:${branch}`, state: "all", per_page: 100 } as const;
      const { data } = await octokit
        .request("GET /repos/{owner}/{repo}/pulls", { ...common(), ...query })
        .catch(refuse);
      return data
        .filter(({ head }) => !isOwnFork || head.repo?.full_name.toLowerCase() === fullNameOf(source))
        .map(toPullRequest);
    },

    async pullRequest(pull_number) {
      const { data } = await octokit
        .request("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...common(), pull_number })
        .catch(refuse);
      return toPullRequest(data);
    },

    async open({ branch, base, title, body, draft }) {
      const head = isFork ? `${source.owner}:${branch}` : branch;
      const proposal = { head, base, title, body, draft, ...(isOwnFork && { head_repo: source.repo }) };
      const reply = await octokit
        .request("POST /repos/{owner}/{repo}/pulls", { ...common(), ...proposal })
        .catch((error: unknown) =>
          messageOf(error).includes("A pull request already exists") ? null : refuse(error),
        );
      return reply && toPullRequest(reply.data);
    },

    async update({ number: pull_number }, change) {
      const { data } = await octokit
        .request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", { ...common(), pull_number, ...change })
        .catch(refuse);
      return toPullRequest(data);
    },
  };
}

/** Enterprise Server keeps its API below its own address; GitHub's own clouds keep it on another host. */
export function apiOf(url: string): string {
  return isGitHubCloud(url) ? `https://api.${new URL(url).host}` : `${url}/api/v3`;
}
