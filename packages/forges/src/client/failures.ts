import type { Octokit } from "@octokit/core";
import { messageOf, WardenError } from "@warden/base";
import type { ForgeSite } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";
import type { ReplyHead } from "./waits.ts";

/** What Octokit throws. `original` is the forge's own refusal, where that was reworded for the throttling plugin. */
interface RequestFailure {
  response?: ReplyHead;
  original?: unknown;
}

export function toForgeError(error: unknown, site: ForgeSite, token: string): WardenError {
  if (error instanceof WardenError) return error;
  const response = responseOf(error);
  return new ForgeError(site, token, {
    status: response?.status ?? null,
    message: messageOf((error as RequestFailure).original ?? error),
    header: (name) => response?.headers[name],
  });
}

export function responseOf(error: unknown): ReplyHead | null {
  return (error as RequestFailure).response ?? null;
}

/** Refuses a request that would take the token to another host, and a reply that is not the API's. */
export function requireOwnData(octokit: Octokit, site: ForgeSite): void {
  octokit.hook.wrap("request", async (request, options) => {
    // The address of a list's next page is whatever the reply said.
    const { origin } = new URL(octokit.request.endpoint.parse(options).url);
    if (origin !== new URL(options.baseUrl).origin) {
      throw new WardenError(
        "git_failed",
        `${site.url} says that the rest of a list is on ${origin}, where its token may not go`,
        "give the forge's own address as `url` under git.forges in config.yaml",
      );
    }
    const response = await request(options);
    // A login page, or a reply that broke off, must not read as an empty list.
    const { data } = response;
    if (Array.isArray(data) || data?.constructor === Object) return response;
    // Gitea answers a merge with no body.
    if (options.url.endsWith("/merge") && !data) return response;
    // It gives null for an empty timeline.
    if (options.url.endsWith("/timeline") && data === null) return response;
    throw new Error("what came back is not the JSON of its API");
  });
}
