import type { Environment } from "@warden/protocol";
import type { Fields } from "../../common/fields.ts";
import { isSetForGateway } from "../../fronting/direct-variables.ts";
import type { ModelRoute } from "../../fronting/model-route.ts";
import { newRoute, parseBaseUrl, urlOf } from "../../fronting/new-route.ts";
import { isOn } from "./user-settings.ts";

export const ANTHROPIC_HOST = "api.anthropic.com";
/** Without it, Claude Code leaves out betas and features at any base URL but Anthropic's. */
const ASSUME_FIRST_PARTY = "_CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL";

/** A route to where these variables lead, and the variables that lead to that route. */
export function routeFor(
  variables: Environment,
  rest: Pick<ModelRoute, "keys" | "isOwn" | "paths">,
): { route: ModelRoute; env: Environment } {
  const upstream = variables.ANTHROPIC_BASE_URL || `https://${ANTHROPIC_HOST}`;
  const route = newRoute(upstream, { ...rest, sessionHeader: "x-claude-code-session-id" });
  const assumes = isFirstParty(route) || isOn(variables[ASSUME_FIRST_PARTY]);
  return { route, env: { ANTHROPIC_BASE_URL: urlOf(route), [ASSUME_FIRST_PARTY]: assumes ? "1" : "" } };
}

export function isFirstParty({ upstream }: ModelRoute): boolean {
  return parseBaseUrl(upstream).host === ANTHROPIC_HOST;
}

/** These lead Claude Code to the gateway. */
export const LEADING_VARIABLES = ["ANTHROPIC_BASE_URL", "no_proxy", "NO_PROXY"];

/** A variable in the user's settings beats the one that it is started with, and only warden's own settings beat that. */
export function gatewaySettings(env: Environment): Fields {
  if (!isSetForGateway(env, "ANTHROPIC_BASE_URL")) return {};
  const names = LEADING_VARIABLES.filter((name) => isSetForGateway(env, name));
  return { env: Object.fromEntries(names.map((name) => [name, env[name]])) };
}
