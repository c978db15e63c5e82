import { Octokit } from "@octokit/core";
import { messageOf, VERSION } from "@warden/base";
import { FORGE_DEADLINE_MS, type Forge, type ForgeSite, toPullRequest } from "./forge.ts";
import { ForgeError } from "./forge-error.ts";

const quiet = (): void => {};

export function gitHub(site: ForgeSite, token: string): Forge {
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
      const query = { head: `${site.owner}:${branch}`, state: "all", per_page: 100 } as const;
      const { data } = await octokit
        .request("GET /repos/{owner}/{repo}/pulls", { ...common(), ...query })
        .catch(refuse);
      return data.map(toPullRequest);
    },

    async open({ branch, ...proposal }) {
      const reply = await octokit
        .request("POST /repos/{owner}/{repo}/pulls", { ...common(), ...proposal, head: branch })
        .catch((error: unknown) =>
          messageOf(error).includes("A pull request already exists") ? null : refuse(error),
        );
      return reply && toPullRequest(reply.data);
    },

    async setBody(pull_number, body) {
      await octokit
        .request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", { ...common(), pull_number, body })
        .catch(refuse);
    },
  };
}

/** Enterprise Server keeps its API below its own address; GitHub's own clouds keep it on another host. */
export function apiOf(url: string): string {
  const { host } = new URL(url);
  return host === "github.com" || host.endsWith(".ghe.com") ? `https://api.${host}` : `${url}/api/v3`;
}
