import type { Octokit } from "@octokit/core";
import type { Editor } from "../comments.ts";
import type { RepositoryName } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";

/** What Gitea says of who posted something. */
export interface Posted {
  user: { id: number; login: string } | null;
  /** The name of its author on the forge that it was imported from. `user` is then whoever imported it. */
  original_author?: string;
}

const GHOST_ID = -1;
const WRITING = ["write", "admin", "owner"];
/** Gitea's answer about the teams of a repository that belongs to a user. */
const HAS_NO_TEAMS = 405;

export function authorOf({ user, original_author }: Posted): string | null {
  return !user || user.id === GHOST_ID || original_author ? null : user.login;
}

/**
 * Gitea's API never names an editor. Whoever may write issues or pull requests can edit anyone's text there, and only a
 * team can be given that without the right to write code.
 */
export async function unknownEditor(octokit: Octokit, { owner, repo }: RepositoryName): Promise<Editor> {
  const route: string = "GET /repos/{owner}/{repo}/teams";
  try {
    const teams: { units_map: Record<string, string> | null }[] = (
      await octokit.request(route, { owner, repo })
    ).data;
    const isWriter = teams.every(({ units_map }) => {
      const writes = (unit: string): boolean => WRITING.includes(units_map?.[unit] ?? "");
      return writes("repo.code") || !(writes("repo.issues") || writes("repo.pulls"));
    });
    return { kind: "unknown", isWriter };
  } catch (error) {
    if (!(error instanceof ForgeError) || (error.status !== HAS_NO_TEAMS && error.status !== 403))
      throw error;
    return { kind: "unknown", isWriter: error.status === HAS_NO_TEAMS };
  }
}
