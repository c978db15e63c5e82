import { rootCertificates } from "node:tls";
import { readIfPresent } from "@warden/files";
import { LRUCache } from "lru-cache";
import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";
import type { Route } from "./route.ts";

/** An agent keeps its connections for the next request. One that is dropped closes them once they are idle. */
const agents = new LRUCache<string, EnvHttpProxyAgent>({ max: 16 });

/** Fails as `fetch` does, with the reason as the error's `cause`. `trusted` replaces all other authorities. */
export async function routedFetch(
  route: Route,
  input: Parameters<typeof fetch>[0],
  init: RequestInit | undefined,
  trusted?: string[],
): Promise<Response> {
  // Node's `fetch` is another version of undici, so the two have the same interface and separate types.
  const send = undiciFetch as unknown as (url: typeof input, init: object) => Promise<Response>;
  return send(input, { ...init, dispatcher: agentOf(route, trusted) }).catch((error: unknown) => {
    throw error instanceof TypeError && error.cause
      ? new TypeError(error.message, { cause: firstCause(error) })
      : error;
  });
}

function agentOf({ caFile, ...proxies }: Route, trusted?: string[]): EnvHttpProxyAgent {
  const authorities = trusted ?? (caFile && readIfPresent(caFile));
  const key = JSON.stringify([proxies, authorities]);
  const known = agents.get(key);
  if (known) return known;
  // The message does not quote the address, which may hold a password.
  if ([proxies.httpProxy, proxies.httpsProxy].some((proxy) => proxy !== "" && !URL.canParse(proxy)))
    throw new TypeError("HTTPS_PROXY or HTTP_PROXY is not a valid URL");
  const tls = authorities ? { ca: trusted ?? rootCertificates.concat(authorities) } : {};
  // Many proxies open a tunnel only to port 443, so plain HTTP is sent to them as it is.
  const agent = new EnvHttpProxyAgent({ ...proxies, proxyTunnel: false, connect: tls, proxyTls: tls });
  agents.set(key, agent);
  return agent;
}

/** undici reports a proxy's refusal as "Request was cancelled", and has the status one cause further down. */
function firstCause(error: Error): Error {
  return error.cause instanceof Error ? firstCause(error.cause) : error;
}
