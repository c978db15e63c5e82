import {
  asFields,
  asText,
  type Fields,
  fieldsMatching,
  mapFields,
  textFields,
} from "../../../common/fields.ts";
import type { Account, Lead, SandboxAccess, UserSetup } from "../../../fronting/account.ts";
import { accessOf, KEY_HEADERS, NO_LOGIN } from "../../../fronting/by-variables.ts";
import type { ModelRoute } from "../../../fronting/model-route.ts";
import { newRoute, urlOf } from "../../../fronting/new-route.ts";
import { RouteKeys } from "../../../fronting/placeholder.ts";
import {
  DATA_HOME,
  inlineConfig,
  LOGIN_FILE,
  mergeConfigs,
  readConfig,
  readLogins,
  resolveValue,
} from "./config.ts";
import { type KeyedProvider, keyedProviders } from "./providers.ts";

/** Servers and plugins stay out, since they may hold keys and name programs of the host. */
const CARRIED_SETTINGS = /^(model|small_model|permission|share|compaction|tools)$/;
const CARRIED_VARIABLES = /^OPENCODE_(DISABLE_\w+|PURE|PERMISSION)$/;
const QUIET_HOSTS = ["models.dev", "opencode.ai", "*.opencode.ai"];

export const opencodeAccount: Account = {
  folder: DATA_HOME,
  secretFiles: [LOGIN_FILE],
  conversations: "opencode",
  sharedKeys: [],
  forLocal,
  forSandbox,
  login: NO_LOGIN,
  toBeCounted:
    "choose a --model of Anthropic, OpenAI, Google, OpenRouter or a provider with a `baseURL`, and give that provider an API key",
};

/** The other providers are turned off, or a subagent could use one uncounted. */
async function forLocal({ env, model, isOwn }: UserSetup, cwd: string): Promise<Lead | null> {
  if (!isOwn) return null;
  const config = readConfig(env, cwd);
  const providers = keyedProviders(config, readLogins(env), env);
  if (providers.length === 0 || unfrontedProvider(model, config, providers) !== null) return null;
  const routes = providers.map(({ id, upstream }) => ({
    id,
    route: newRoute(upstream, { keys: [], isOwn }),
  }));
  const provider = Object.fromEntries(
    routes.map(({ id, route }) => [id, { options: { baseURL: urlOf(route) } }]),
  );
  const content = mergeConfigs(inlineConfig(env), { provider, enabled_providers: Object.keys(provider) });
  return leadOf(routes, content);
}

async function forSandbox(user: UserSetup): Promise<SandboxAccess> {
  const { env, model } = user;
  const [config, logins] = [readConfig(env, null), readLogins(env)];
  const providers = keyedProviders(config, logins, env);
  const fronted = providers.map((provider) => front(provider, user));
  const other = unfrontedProvider(model, config, providers);
  const content = {
    ...fieldsMatching(config, CARRIED_SETTINGS),
    provider: Object.fromEntries(fronted.map(({ id, settings }) => [id, settings])),
    enabled_providers: [...fronted.map(({ id }) => id), ...(other === null ? [] : [other])],
    autoupdate: false,
    // Its snapshots would be kept with the conversation, and each is a copy of the work.
    snapshot: false,
  };
  const login = other !== null && logins[other] ? { [other]: logins[other] } : null;
  const lead = leadOf(fronted, content);
  return accessOf(lead, {
    env: {
      ...textFields(env, CARRIED_VARIABLES),
      ...(login && { OPENCODE_AUTH_CONTENT: JSON.stringify(login) }),
    },
    // The run's model would not use these routes, so they are no sign that its cost is counted.
    routes: lead.routes.map((route) => ({ ...route, isOwn: other === null })),
    quietHosts: QUIET_HOSTS,
    exposed: login && `OpenCode's login for ${other}`,
  });
}

interface Fronted {
  id: string;
  route: ModelRoute;
}

function front(
  { id, upstream, key, settings }: KeyedProvider,
  { env }: UserSetup,
): Fronted & { settings: Fields } {
  const keys = new RouteKeys(KEY_HEADERS);
  const apiKey = keys.fixed(id, key);
  const headers = mapFields(textFields(asFields(settings.options).headers), (value, name) =>
    keys.fixed(name, resolveValue(value, env) ?? "", name),
  );
  const route = newRoute(upstream, { keys: keys.all, isOwn: true });
  const models = mapFields(asFields(settings.models), (each) =>
    fieldsMatching(each, /^(?!headers$|provider$)/),
  );
  const options = { baseURL: urlOf(route), apiKey, headers };
  return { id, route, settings: { ...fieldsMatching(settings, /^(npm|name)$/), models, options } };
}

/** The provider of the run's model, if that is known and is none of `providers`. */
function unfrontedProvider(model: string | null, config: Fields, providers: KeyedProvider[]): string | null {
  const chosen = /^([^/]+)\//.exec(model ?? asText(config.model) ?? "")?.[1] ?? null;
  return providers.some(({ id }) => id === chosen) ? null : chosen;
}

function leadOf(fronted: Fronted[], content: Fields): Lead {
  const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify(content) };
  return { routes: fronted.map(({ route }) => route), env, args: [], files: {} };
}
