import { asFields, asText } from "../../common/fields.ts";
import type { Lead, UserSetup } from "../../fronting/account.ts";
import { readProviderConfig } from "../config.ts";
import { CodexLead, usesLogin } from "./codex-lead.ts";
import { keyVariableOf } from "./key-provider.ts";
import { kindOfLogin, loginFileOf, readLogin } from "./login.ts";

export async function forLocal(user: UserSetup): Promise<Lead | null> {
  const { env, program } = user;
  const config = readProviderConfig(env);
  const lead = new CodexLead(user);
  lead.leadSdk([]);
  if (program === null) return lead.finish(false);

  const variable = keyVariableOf(env, config);
  const hasStoredKey = kindOfLogin(readLogin(loginFileOf(env))) === "apikey";
  if (variable !== null || hasStoredKey) lead.leadBuiltIn(config, variable, []);
  for (const [id, value] of Object.entries(asFields(config.model_providers))) {
    const provider = asFields(value);
    const { base_url, env_key, experimental_bearer_token, auth, http_headers, env_http_headers, aws } =
      provider;
    const ownKey =
      env[asText(env_key) ?? ""] ?? experimental_bearer_token ?? auth ?? http_headers ?? env_http_headers;
    const upstream = asText(base_url);
    // A signature of AWS covers the host, so it would not survive the gateway.
    if (upstream !== null && !aws && (usesLogin(provider) ? hasStoredKey : ownKey))
      lead.leadProvider(id, upstream, []);
  }
  return lead.finish(true);
}
