import type { Environment } from "@warden/protocol";
import type { Account, Lead, SandboxAccess } from "./account.ts";
import { newRoute, urlOf } from "./new-route.ts";
import { RouteKeys } from "./placeholder.ts";

/** The variables from which a program takes one provider's address and key. */
export interface ProviderVariables {
  baseUrl: string;
  /** Where it goes if `baseUrl` is not set. Left out if that is not known. */
  upstream?: string;
  keys: readonly string[];
}

export const ANTHROPIC: ProviderVariables = {
  baseUrl: "ANTHROPIC_BASE_URL",
  upstream: "https://api.anthropic.com",
  keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
};
export const OPENAI: ProviderVariables = {
  baseUrl: "OPENAI_BASE_URL",
  upstream: "https://api.openai.com/v1",
  keys: ["OPENAI_API_KEY"],
};
export const GOOGLE: ProviderVariables = {
  baseUrl: "GOOGLE_GEMINI_BASE_URL",
  upstream: "https://generativelanguage.googleapis.com",
  keys: ["GEMINI_API_KEY"],
};

export const KEY_HEADERS = ["x-api-key", "authorization", "x-goog-api-key", "api-key"];

/** For a harness whose login the gateway cannot stand in for. */
export const NO_LOGIN: Account["login"] = { read: () => null, renew: async () => {} };

/** For a program of which warden knows nothing, and which may heed the variables of the providers' own SDKs. */
export const sdkAccount: Account = {
  folder: { path: ".warden-agent", variable: "" },
  secretFiles: [],
  conversations: "sessions",
  sharedKeys: [],
  forLocal: async ({ env }) => leadByVariables([ANTHROPIC, OPENAI, GOOGLE], env, { hidesKeys: false }),
  forSandbox: async ({ env }) =>
    accessOf(leadByVariables([ANTHROPIC, OPENAI, GOOGLE], env, { hidesKeys: true })),
  login: NO_LOGIN,
  toBeCounted:
    "set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY, if it heeds the base URL that goes with the key",
};

/** Gives a route to each provider that has a key in `env`, and the variables that lead there. Null if none has. */
export function leadByVariables(
  providers: ProviderVariables[],
  env: Environment,
  { hidesKeys, isOwn = true }: { hidesKeys: boolean; isOwn?: boolean },
): Lead | null {
  const lead: Lead = { routes: [], env: {}, args: [], files: {} };
  for (const provider of providers) {
    const upstream = env[provider.baseUrl] || provider.upstream;
    if (!upstream || !provider.keys.some((name) => env[name])) continue;
    const keys = new RouteKeys(KEY_HEADERS);
    const placeholders = hidesKeys ? keys.variables(env, provider.keys) : {};
    const route = newRoute(upstream, { keys: keys.all, isOwn });
    lead.routes.push(route);
    Object.assign(lead.env, placeholders, { [provider.baseUrl]: urlOf(route) });
  }
  return lead.routes.length > 0 ? lead : null;
}

/** A sandbox that gets the lead, and whatever `rest` adds. */
export function accessOf(lead: Lead | null, rest: Partial<SandboxAccess> = {}): SandboxAccess {
  return {
    ...{
      routes: [],
      args: [],
      files: {},
      home: {},
      withheld: [],
      trustedHosts: [],
      quietHosts: [],
      exposed: null,
    },
    withoutGitHub: { env: {}, args: [] },
    ...lead,
    ...rest,
    env: { ...rest.env, ...lead?.env },
  };
}
