import type { Octokit } from "@octokit/core";
import type { People, RepositoryName } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";

export function gitHubPeople(octokit: Octokit, { owner, repo }: RepositoryName): People {
  return {
    ownLogin: async () => (await octokit.request("GET /user")).data.login,

    async canWrite(username) {
      try {
        const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
        const { data } = await octokit.request(route, { owner, repo, username });
        // GitHub gives `maintain` as `write` here, and `triage` as `read`.
        return data.permission === "admin" || data.permission === "write";
      } catch (error) {
        // Any other 404 may only mean that the token cannot see the repository just now.
        if (error instanceof ForgeError && error.status === 404 && /is not a user/.test(error.message))
          return false;
        throw error;
      }
    },
  };
}
