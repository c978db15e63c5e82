import type { Octokit } from "@octokit/core";
import type { ForgeSite } from "../forge.ts";

/**
 * All that has happened to an issue or a pull request. Gitea takes hidden entries out of a page after it is cut, so an empty page
 * need not be the last. With no page number it gives them all. A version that then gives only the first page is asked for the others.
 */
export async function readTimeline<Entry extends { id: number }>(
  octokit: Octokit,
  { owner, repo }: ForgeSite,
  number: number,
): Promise<Entry[]> {
  const route: string = `GET /repos/{owner}/{repo}/issues/${number}/timeline`;
  const entries = new Map<number, Entry>();
  for (let page = 1, isNew = true; isNew; page++) {
    const found: Entry[] =
      (await octokit.request(route, { owner, repo, ...(page > 1 && { page }) })).data ?? [];
    isNew = found.some(({ id }) => !entries.has(id));
    for (const entry of found) entries.set(entry.id, entry);
  }
  return [...entries.values()];
}
