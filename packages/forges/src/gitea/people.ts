import type { Octokit } from "@octokit/core";
import { WardenError } from "@warden/base";
import type { ForgeSite, People } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";

const WRITERS = ["write", "admin", "owner"];

export function giteaPeople(octokit: Octokit, { url, owner, repo }: ForgeSite): People {
  async function read<Data>(path: string, parameters: object = {}): Promise<Data> {
    const route: string = `GET /repos/{owner}/{repo}${path}`;
    return (await octokit.request(route, { owner, repo, ...parameters })).data;
  }

  /** The assignees are the writers, and in an organisation also the teams that may only read. */
  async function isAssignableWriter(login: string): Promise<boolean> {
    const assignees = await read<{ login: string }[]>("/assignees");
    if (!assignees.some((each) => each.login.toLowerCase() === login.toLowerCase())) return false;
    const teams = await read<{ units_map: Record<string, string> | null }[]>("/teams").catch(
      (error: unknown) =>
        // Gitea answers so for a repository that belongs to a user.
        error instanceof ForgeError && error.status === 405 ? [] : Promise.reject(error),
    );
    if (teams.every(({ units_map }) => WRITERS.includes(units_map?.["repo.code"] ?? ""))) return true;
    throw new WardenError(
      "git_failed",
      `${url} does not tell this token who may write to ${owner}/${repo}`,
      "use the token of an administrator of that repository",
    );
  }

  return {
    async ownLogin() {
      const route: string = "GET /user";
      return (await octokit.request(route)).data.login;
    },

    async canWrite(login) {
      try {
        const { permission } = await read<{ permission: string }>("/collaborators/{login}/permission", {
          login,
        });
        return WRITERS.includes(permission);
      } catch (error) {
        if (!(error instanceof ForgeError)) throw error;
        // Gitea tells only an administrator (403). A 404 is either a deleted user or a hidden repository, and the list tells which.
        if (error.status === 403 || error.status === 404) return isAssignableWriter(login);
        throw error;
      }
    },
  };
}
