import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Octokit } from "@octokit/core";
import type { ThrottlingOptions } from "@octokit/plugin-throttling";
import { WardenError } from "@warden/base";
import type { ForgeSite } from "../forge.ts";
import { waitUntil } from "../forge-error.ts";
import type { Account } from "./account.ts";
import { responseOf } from "./failures.ts";
import { nextWriteAt, secondsToWait, WRITES_PER_HOUR } from "./waits.ts";

/** A run is not held open for a longer wait. Its delivery fails, and says when to try again. */
const LONGEST_WAIT_MS = 120_000;
const MAX_RETRIES = 3;

/** Holds each request back while its account is at a limit, and reports each new limit to the throttling plugin. */
export function obeyLimits(octokit: Octokit, site: ForgeSite, account: Account): void {
  octokit.hook.wrap("request", async (request, options) => {
    // A GraphQL query is sent by POST, and writes nothing.
    const isWrite = options.method !== "GET" && !/^query\b/.test(String(options.query));
    const isCounted = site.kind === "github" && isWrite;
    const dueAt = (): number => Math.max(account.pausedUntil, isCounted ? nextWriteAt(account.writes) : 0);
    while (dueAt() > Date.now()) {
      if (dueAt() - Date.now() > LONGEST_WAIT_MS)
        throw new WardenError(
          "git_failed",
          `the token is at its rate limit on ${site.url}`,
          waitUntil(dueAt()),
        );
      await sleep(dueAt() - Date.now());
    }
    if (isCounted) account.writes = [...account.writes, Date.now()].slice(-WRITES_PER_HOUR);
    try {
      return await request(options);
    } catch (error) {
      throw asSecondaryLimit(error) ?? error;
    }
  });
}

/** The plugin spaces the writes of one `id` by a second, and the creations by three. */
export function throttleOptions({ kind }: ForgeSite, account: Account): ThrottlingOptions {
  function onLimit(seconds: number, _options: unknown, _octokit: unknown, retries: number): boolean {
    account.pausedUntil = Math.max(account.pausedUntil, Date.now() + seconds * 1000);
    return seconds * 1000 <= LONGEST_WAIT_MS && retries < MAX_RETRIES;
  }
  // Gitea asks for no spacing, so its clients do not wait for each other.
  const id = kind === "github" ? account.id : randomUUID();
  return { id, onRateLimit: onLimit, onSecondaryRateLimit: onLimit };
}

/**
 * The plugin reads `retry-after` only if the message has the words "secondary rate". Gitea, a proxy and some of GitHub's
 * own replies have other words.
 */
function asSecondaryLimit(error: unknown): Error | null {
  const response = responseOf(error);
  const seconds = response && secondsToWait(response, Date.now());
  if (!response || seconds === null) return null;
  const headers = { ...response.headers, "retry-after": String(seconds) };
  return Object.assign(new Error("secondary rate limit"), {
    status: response.status,
    response: { ...response, headers },
    original: error,
  });
}
