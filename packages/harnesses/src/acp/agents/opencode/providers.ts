import type { Environment } from "@warden/protocol";
import { asFields, asList, asText, type Fields } from "../../../common/fields.ts";
import { resolveValue } from "./config.ts";

/** A provider that OpenCode reaches with an API key, at an address that warden knows. */
export interface KeyedProvider {
  id: string;
  upstream: string;
  key: string;
  /** Its entry in the user's config. */
  settings: Fields;
}

const BUILT_IN = new Map<string, { upstream: string; keys: string[] }>([
  ["anthropic", { upstream: "https://api.anthropic.com/v1", keys: ["ANTHROPIC_API_KEY"] }],
  ["openai", { upstream: "https://api.openai.com/v1", keys: ["OPENAI_API_KEY"] }],
  [
    "google",
    {
      upstream: "https://generativelanguage.googleapis.com/v1beta",
      keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
    },
  ],
  ["openrouter", { upstream: "https://openrouter.ai/api/v1", keys: ["OPENROUTER_API_KEY"] }],
]);

export function keyedProviders(config: Fields, logins: Fields, env: Environment): KeyedProvider[] {
  const configured = asFields(config.provider);
  const isEnabled = (id: string): boolean =>
    !asList(config.disabled_providers).includes(id) &&
    (config.enabled_providers === undefined || asList(config.enabled_providers).includes(id));
  return [...new Set([...BUILT_IN.keys(), ...Object.keys(configured)])].filter(isEnabled).flatMap((id) => {
    const settings = asFields(configured[id]);
    const [options, login, builtIn] = [asFields(settings.options), asFields(logins[id]), BUILT_IN.get(id)];
    const upstream = resolveValue(options.baseURL, env) ?? fromVariable(id, env) ?? builtIn?.upstream;
    const key =
      resolveValue(options.apiKey, env) ??
      asText(login.key) ??
      builtIn?.keys.map((name) => env[name]).find(Boolean);
    // A subscription's requests go to an address of their own.
    return upstream && key && login.type !== "oauth" ? [{ id, upstream, key, settings }] : [];
  });
}

/** A key that is meant for the user's own proxy must not go to the provider. */
function fromVariable(id: string, env: Environment): string | null {
  if (id === "openai") return asText(env.OPENAI_BASE_URL);
  return id === "anthropic" && env.ANTHROPIC_BASE_URL
    ? env.ANTHROPIC_BASE_URL.replace(/(\/v1)?\/?$/, "/v1")
    : null;
}
