import type { Fetch } from "@warden/http";
import { LRUCache } from "lru-cache";
import { FORGE_DEADLINE_MS } from "../forge.ts";

interface Saved {
  etag: string;
  headers: [string, string][];
  body: string;
}

const NOT_MODIFIED = 304;
const MAX_SAVED_CHARACTERS = 8_000_000;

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
    if (init?.method !== "GET") return send(url, { ...init, signal });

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
