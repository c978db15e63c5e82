import { shellQuote } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import {
  asFields,
  asList,
  asNumber,
  asText,
  asTexts,
  type Fields,
  fieldsMatching,
  mapFields,
  textFields,
} from "../../common/fields.ts";
import type { UserSetup } from "../../fronting/account.ts";
import type { FrontedKey, KeyCommand } from "../../fronting/model-route.ts";
import { bareUrl, parseBaseUrl } from "../../fronting/new-route.ts";
import { placeholderFor, RouteKeys } from "../../fronting/placeholder.ts";
import { OPENAI_URL } from "./codex-lead.ts";

const WITHOUT_SECRETS =
  /^(name|wire_api|env_key|env_http_headers|capabilities|requires_openai_auth|supports_\w+|\w+_(max_retries|timeout_ms))$/;
const COMMAND_KEPT_MS = 5 * 60_000;

export interface SandboxProvider {
  upstream: string;
  keys: FrontedKey[];
  /** Its table in the sandbox's config. */
  inside: Fields;
  env: Environment;
}

/** One of `model_providers`, with a placeholder for each key and header that it has or names. */
export function sandboxProvider(provider: Fields, { env, hostEnv }: UserSetup): SandboxProvider {
  const keys = new RouteKeys(["authorization"]);
  const variables = keys.variables(env, asTexts([provider.env_key]));
  for (const [header, name] of Object.entries(textFields(provider.env_http_headers)))
    if (env[name]) variables[name] = keys.fixed(name, env[name], header);
  const headers = mapFields(textFields(provider.http_headers), (value, name) =>
    keys.fixed(name, value, name),
  );
  const [token, command] = [
    asText(provider.experimental_bearer_token),
    keyCommand(asFields(provider.auth), hostEnv),
  ];
  const bearer = command ? keys.add(placeholderFor("command"), command) : token && keys.fixed("token", token);

  // A parameter may be a key too, so the gateway adds them all.
  const upstream = parseBaseUrl(asText(provider.base_url) ?? OPENAI_URL);
  for (const [name, value] of Object.entries(textFields(provider.query_params)))
    upstream.searchParams.append(name, value);
  const inside = {
    ...fieldsMatching(provider, WITHOUT_SECRETS),
    base_url: bareUrl(upstream.href),
    ...(provider.http_headers !== undefined && { http_headers: headers }),
    ...(bearer && { experimental_bearer_token: bearer }),
  };
  return { upstream: upstream.href, keys: keys.all, inside, env: variables };
}

function keyCommand(auth: Fields, env: Environment): KeyCommand | null {
  if (asText(auth.command) === null) return null;
  return {
    kind: "command",
    command: asTexts([auth.command, ...asList(auth.args)])
      .map(shellQuote)
      .join(" "),
    cwd: asText(auth.cwd) ?? env.HOME ?? "/",
    env,
    keptMs: asNumber(auth.refresh_interval_ms) || COMMAND_KEPT_MS,
  };
}
