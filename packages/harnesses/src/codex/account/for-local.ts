import { asFields, asText } from "../../common/fields.ts";
import type { Lead, UserSetup } from "../../fronting/account.ts";
import { exemptGateway, isGatewayExempt } from "../../fronting/exempt-gateway.ts";
import { readProviderConfig, readProxyVariables } from "../config.ts";
import { CodexLead, usesLogin } from "./codex-lead.ts";
import { keyVariableOf } from "./key-provider.ts";
import { kindOfLogin, loginFileOf, readLogin } from "./login.ts";

export async function forLocal(user: UserSetup): Promise<Lead | null> {
  const { env, program } = user;
  const config = readProviderConfig(env);
  const lead = new CodexLead(user);
  lead.leadSdk([]);
  if (program === null) return lead.finish(false);

  const own = readProxyVariables(env);
  const exempt = exemptGateway({ ...env, ...own });
  // Nothing beats a list in its `.env`, so Codex would ask the proxy for the gateway.
  const fixedList = own.NO_PROXY ?? own.no_proxy;
  if (exempt.no_proxy && fixedList !== undefined && !isGatewayExempt(fixedList)) return lead.finish(false);
  Object.assign(lead.env, exempt);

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
