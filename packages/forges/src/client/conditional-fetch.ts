import type { Fetch } from "@warden/http";
import { LRUCache } from "lru-cache";
import { FORGE_DEADLINE_MS } from "../forge.ts";

interface Saved {
  etag: string;
  headers: [string, string][];
  body: string;
}

const NOT_MODIFIED = 304;
const MOVED = [301, 302, 307, 308];
/** Replies are read in a cycle, so all are lost if not all fit. A pull request with twenty check runs takes about 100,000. */
const MAX_SAVED_CHARACTERS = 32_000_000;

const saved = new LRUCache<string, Saved>({
  max: 2000,
  maxSize: MAX_SAVED_CHARACTERS,
  sizeCalculation: ({ etag, body }) => etag.length + body.length,
});

/**
 * Asks only for what has changed since this account last read it, since GitHub does not count a 304 against the rate
 * limit. The forge is always asked, so no reply is stale. The deadline is for one exchange, and so leaves out any wait.
 */
export function conditionalFetch(send: Fetch, accountId: string): Fetch {
  return async (url, init) => {
    const signal = AbortSignal.timeout(FORGE_DEADLINE_MS);
    // On a redirect to another origin, `fetch` leaves the token out.
    if (init?.method !== "GET") return sendWrite(send, String(url), { ...init, signal });

    const key = `${accountId} ${url}`;
    const last = saved.get(key);
    const headers = new Headers(init.headers);
    if (last) headers.set("if-none-match", last.etag);
    const response = await send(url, { ...init, headers, signal });
    if (last && response.status === NOT_MODIFIED) return new Response(last.body, { headers: last.headers });

    const etag = response.headers.get("etag");
    if (response.status !== 200 || !etag) return response;
    const reply = { etag, headers: [...response.headers], body: await response.text() };
    saved.set(key, reply);
    return new Response(reply.body, { headers: reply.headers });
  };
}

/** Gitea points to a renamed repository with a 301, after which `fetch` would turn a POST into a GET that seems to succeed. */
async function sendWrite(send: Fetch, url: string, init: RequestInit): Promise<Response> {
  const response = await send(url, { ...init, redirect: "manual" });
  const location = MOVED.includes(response.status) ? response.headers.get("location") : null;
  if (location === null) return response;
  await response.body?.cancel();
  const moved = new URL(location, url);
  if (moved.origin !== new URL(url).origin)
    throw new Error(`it points to ${moved.origin}, where its token may not go`);
  return send(moved.href, { ...init, redirect: "error" });
}
