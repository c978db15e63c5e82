import { stringify } from "smol-toml";
import { asFields, asText, type Fields, fieldsMatching, textFields } from "../../common/fields.ts";
import type { SandboxAccess, UserSetup } from "../../fronting/account.ts";
import { withCloud } from "../../fronting/clouds/cloud.ts";
import { parseBaseUrl } from "../../fronting/new-route.ts";
import { RouteKeys } from "../../fronting/placeholder.ts";
import { overrideArguments, readProviderConfig } from "../config.ts";
import { cloudOf, isCloudProvider } from "./cloud.ts";
import { CodexLead, usesLogin } from "./codex-lead.ts";
import { BUILT_IN, KEY_VARIABLES, keyVariableOf } from "./key-provider.ts";
import { kindOfLogin, LOGIN_FILE, loginFileOf, readLogin } from "./login.ts";
import { requireValidConfig, sandboxConfig } from "./sandbox-config.ts";
import { chatGptInside, leadChatGpt, MODEL_PATHS } from "./sandbox-login.ts";
import { sandboxProvider } from "./sandbox-provider.ts";

/** The built-in providers of models on the user's own machine. */
const LOCAL_PORTS: Record<string, number> = { ollama: 11434, lmstudio: 1234 };
/** It fetches its plugins and tips from these, and sends its telemetry. */
const QUIET_HOSTS = ["chatgpt.com", "ab.chatgpt.com", "raw.githubusercontent.com"];
const WITHOUT_GITHUB = { "features.plugins": false, check_for_update_on_startup: false };

export async function forSandbox(user: UserSetup): Promise<SandboxAccess> {
  const { env } = user;
  requireValidConfig(env);
  const config = readProviderConfig(env);
  const login = readLogin(loginFileOf(env));
  const lead = new CodexLead(user);
  const [ofVariables, ofLogin] = [new RouteKeys(["authorization"]), new RouteKeys(["authorization"])];
  Object.assign(
    lead.env,
    textFields(env, /^OPENAI_(ORGANIZATION|PROJECT)$/),
    ofVariables.variables(env, KEY_VARIABLES),
  );
  lead.leadSdk(ofVariables.all);

  const cloud = cloudOf(env, config, login);
  const variable = keyVariableOf(env, config);
  const chosen = asText(config.model_provider) ?? BUILT_IN;
  const loginInside = cloud || variable !== null ? null : storedLogin(user, login, ofLogin);
  if (ofLogin.hasLogin) leadChatGpt(lead, config, ofLogin);
  else if (chosen === BUILT_IN && !cloud)
    lead.leadBuiltIn(config, variable, [...ofVariables.all, ...ofLogin.all]);
  if (Object.hasOwn(LOCAL_PORTS, chosen)) {
    // Codex also asks for paths beside the base URL.
    const { origin, pathname } = parseBaseUrl(
      env.CODEX_OSS_BASE_URL || `http://localhost:${LOCAL_PORTS[chosen]}/v1`,
    );
    lead.env.CODEX_OSS_BASE_URL = lead.route(origin, []) + pathname;
  }

  const providers = leadProviders(lead, user, config, ofLogin);
  const home = {
    ".codex/config.toml": stringify({ ...sandboxConfig(config), model_providers: providers }),
    ...(loginInside && { [`.codex/${LOGIN_FILE}`]: JSON.stringify(loginInside) }),
  };
  const rest = {
    home,
    withheld: ["CODEX_ACCESS_TOKEN"],
    trustedHosts: [],
    quietHosts: QUIET_HOSTS,
    withoutGitHub: { env: {}, args: overrideArguments(WITHOUT_GITHUB) },
    exposed: null,
  };
  return withCloud({ ...lead.finish(true), ...rest }, cloud);
}

function storedLogin(user: UserSetup, login: Fields, keys: RouteKeys): Fields | null {
  if (kindOfLogin(login)?.startsWith("chatgpt")) return chatGptInside(user, login, keys);
  const key = asText(login.OPENAI_API_KEY);
  return key === null ? null : { auth_mode: "apikey", OPENAI_API_KEY: keys.fixed("login", key) };
}

/** Gives `model_providers` for the sandbox's config. */
function leadProviders(lead: CodexLead, user: UserSetup, config: Fields, ofLogin: RouteKeys): Fields {
  const providers: Fields = {};
  for (const [id, value] of Object.entries(asFields(config.model_providers))) {
    const provider = asFields(value);
    if (isCloudProvider(id, provider)) {
      if (id === config.model_provider) providers[id] = fieldsMatching(provider, /^(?!credential_file$)/);
      continue;
    }
    const { upstream, keys, inside, env } = sandboxProvider(provider, user);
    const paths = usesLogin(provider) && ofLogin.hasLogin ? MODEL_PATHS : undefined;
    lead.leadProvider(id, upstream, [...keys, ...(usesLogin(provider) ? ofLogin.all : [])], paths);
    Object.assign(lead.env, env);
    providers[id] = inside;
  }
  return providers;
}
