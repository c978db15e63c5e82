import { Octokit } from "@octokit/core";
import { throttling } from "@octokit/plugin-throttling";
import { VERSION } from "@warden/base";
import type { Fetch } from "@warden/http";
import type { ForgeSite } from "../forge.ts";
import { accountOf } from "./account.ts";
import { conditionalFetch } from "./conditional-fetch.ts";
import { requireOwnData, toForgeError } from "./failures.ts";
import { obeyLimits, throttleOptions } from "./rate-limits.ts";

/** All that is needed to call one repository's API. */
export interface Connection {
  site: ForgeSite;
  token: string;
  fetch: Fetch;
}

const quiet = (): void => {};

/**
 * An Octokit for GitHub's API or for Gitea's, which is modelled on it. Its reads are conditional, it keeps to the
 * forge's rate limits, and it fails with a `WardenError`. It does not repeat a request that may have been carried out.
 */
export function createClient({ site, token, fetch }: Connection, baseUrl: string): Octokit {
  const account = accountOf(baseUrl, token);
  // Each plugin wraps those before it, so a request that has waited for its turn still learns of a new limit.
  const Client = Octokit.plugin(
    (octokit) => requireOwnData(octokit, site),
    (octokit) => obeyLimits(octokit, site, account),
    throttling,
  );
  const octokit = new Client({
    auth: token,
    baseUrl,
    userAgent: `warden/${VERSION}`,
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    request: { fetch: conditionalFetch(fetch, account.id) },
    throttle: throttleOptions(site, account),
  });
  octokit.hook.error("request", (error) => {
    throw toForgeError(error, site, token);
  });
  return octokit;
}
