import type { ModelRoute } from "@warden/harnesses";
import { Refusal } from "../refusal.ts";

/** A server may decode these and then climb out of the route's paths. */
const HIDDEN_STEPS = /%2f|%5c|%2e|;/i;

/** The route that a request to the gateway is for, and where it goes on to. */
export function findRoute(
  routes: ModelRoute[],
  { pathname, search }: URL,
  method: string | undefined,
): { route: ModelRoute; upstream: URL } {
  const [, id, rest = ""] = /^\/([^/]*)(.*)$/.exec(pathname) ?? [];
  const route = routes.find((each) => each.id === id);
  if (!route) throw new Refusal(404, "no model is at this address");
  const isOutside =
    route.paths && (HIDDEN_STEPS.test(rest) || !route.paths.some((start) => rest.startsWith(start)));
  // The reply to TRACE would quote the key.
  if (isOutside || method === "TRACE") throw new Refusal(403, `${method} ${rest} is not passed on`);

  const upstream = new URL(route.upstream);
  if (rest !== "") upstream.pathname = upstream.pathname.replace(/\/$/, "") + rest;
  upstream.search = [upstream.search, search].flatMap((part) => part.slice(1) || []).join("&");
  return { route, upstream };
}
