import { messageOf, parseJson } from "@warden/base";
import type { Connection } from "../client/create-client.ts";
import { FORGE_DEADLINE_MS } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";

/**
 * When an issue's body was last edited, in milliseconds. Only the menu of its web page tells that, and takes no token, so
 * it is `hidden` where a visitor may not read the issue. A revision that was deleted stays in that menu.
 */
export async function lastEditOf(
  { site, fetch }: Connection,
  repository: string,
  number: number,
): Promise<number | "never" | "hidden"> {
  const url = `${site.url}/${repository}/issues/${number}/content-history/list?comment_id=0`;
  const { status, text } = await fetch(url, {
    redirect: "manual",
    signal: AbortSignal.timeout(FORGE_DEADLINE_MS),
  })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch((error: Error) => {
      throw new ForgeError(site, null, { status: null, message: messageOf(error.cause ?? error) });
    });
  if (status >= 500 || status === 429)
    throw new ForgeError(site, null, { status, message: `the edits of issue #${number} cannot be read` });

  const reply = status === 200 ? parseJson(text) : null;
  const { results } = (reply ?? {}) as { results?: { name: string }[] | null };
  if (results === undefined) return "hidden";
  if (!results?.length) return "never";
  // Each name is HTML, in which Gitea has escaped the user's own name.
  const times = results.map(({ name }) => Date.parse(/<[^<>]* datetime="([^"]+)"/.exec(name)?.[1] ?? ""));
  return times.some(Number.isNaN) ? "hidden" : Math.max(...times);
}
