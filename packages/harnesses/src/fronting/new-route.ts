import { randomBytes } from "node:crypto";
import { badInput } from "@warden/base";
import { GATEWAY_ORIGIN } from "@warden/run-folder";
import type { ModelRoute } from "./model-route.ts";

export function newRoute(upstream: string, rest: Omit<ModelRoute, "id" | "upstream">): ModelRoute {
  // Codex tells an Azure endpoint by finding its name anywhere in the base URL.
  const name = parseBaseUrl(upstream).hostname.replace(/[^\w.-]/g, "");
  return { id: `${randomBytes(16).toString("hex")}-${name}`, upstream, ...rest };
}

/** The base URL by which the work reaches the route. */
export function urlOf({ id }: ModelRoute): string {
  return `${GATEWAY_ORIGIN}/${id}`;
}

export function isBaseUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** The error does not quote it, since it may hold a password. */
export function parseBaseUrl(text: string): URL {
  if (isBaseUrl(text)) return new URL(text);
  throw badInput(
    "a provider's base URL is not an http or https URL",
    "correct it in the harness's variables or settings",
  );
}

/** Without the password and the query, where a key may be. */
export function bareUrl(text: string): string {
  const { origin, pathname } = parseBaseUrl(text);
  return origin + pathname.replace(/\/$/, "");
}
