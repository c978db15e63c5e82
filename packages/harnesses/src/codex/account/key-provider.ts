import type { Environment } from "@warden/protocol";
import { asText, type Fields } from "../../common/fields.ts";
import { hasGateway } from "../../fronting/direct-variables.ts";
import { readProviderConfig } from "../config.ts";
import { kindOfLogin, loginFileOf, readLogin } from "./login.ts";

export const KEY_VARIABLES = ["CODEX_API_KEY", "OPENAI_API_KEY"];
export const BUILT_IN = "openai";
const KEY_PROVIDER = "openai-api-key";

/** The variable whose key the built-in provider is to use. As for `codex exec`, only CODEX_API_KEY beats a login. */
export function keyVariableOf(env: Environment, config: Fields): string | null {
  if ((config.model_provider ?? BUILT_IN) !== BUILT_IN || config.forced_login_method === "chatgpt")
    return null;
  if (env.CODEX_API_KEY) return "CODEX_API_KEY";
  const mayBeInKeyring = (config.cli_auth_credentials_store ?? "file") !== "file";
  const hasLogin =
    mayBeInKeyring || env.CODEX_ACCESS_TOKEN || kindOfLogin(readLogin(loginFileOf(env))) !== null;
  return env.OPENAI_API_KEY && !hasLogin ? "OPENAI_API_KEY" : null;
}

/**
 * Neither `app-server` nor the terminal reads a key from a variable for the built-in provider, which cannot be changed.
 * These settings choose a copy of it that does. Codex knows the copy for OpenAI's by its name.
 */
export function keyProvider(
  variable: string,
  baseUrl: string | null,
): { model_provider: string; model_providers: Fields } {
  const provider = {
    name: "OpenAI",
    env_key: variable,
    ...(baseUrl !== null && { base_url: baseUrl }),
    env_http_headers: { "OpenAI-Organization": "OPENAI_ORGANIZATION", "OpenAI-Project": "OPENAI_PROJECT" },
    supports_websockets: true,
    supports_standalone_web_search: true,
  };
  return { model_provider: KEY_PROVIDER, model_providers: { [KEY_PROVIDER]: provider } };
}

/** With a gateway, its own arguments choose the provider. */
export function keyWithoutGateway(env: Environment): Fields {
  if (hasGateway(env)) return {};
  const config = readProviderConfig(env);
  const variable = keyVariableOf(env, config);
  return variable === null ? {} : keyProvider(variable, asText(config.openai_base_url));
}
