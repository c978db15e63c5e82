import { GATEWAY_FOLDER } from "@warden/run-folder";
import type { Prices } from "@warden/settings";
import { asText, type Fields } from "../../common/fields.ts";
import type { Lead, UserSetup } from "../../fronting/account.ts";
import { bareUrl, newRoute, urlOf } from "../../fronting/new-route.ts";
import { shim } from "../../fronting/shim.ts";
import { gatewayExtension, SESSION_HEADER } from "./extension.ts";
import type { KnownModel } from "./known-models.ts";
import type { Provider } from "./provider.ts";

const EXTENSION = "pi-gateway.mjs";
/** Pi looks for these in the first word only. */
const SUBCOMMANDS = ["auth", "config", "install", "list", "mcp", "remove", "uninstall", "update"];
/** All that a login may be used for, with or without the version that some base URLs end in. */
const MODEL_PATHS = [
  "/messages",
  "/responses",
  "/chat/completions",
  "/codex/responses",
  "/interactions",
  "/models",
].flatMap((path) => [path, `/v1${path}`]);

export interface PiLeadOptions {
  models: KnownModel[];
  settings: Fields;
  addsKeys: boolean;
}

/** A route for each base URL of each provider, and the extension that leads Pi to them. */
export function piLead(
  { isOwn }: UserSetup,
  providers: Provider[],
  { models, settings, addsKeys }: PiLeadOptions,
): Lead {
  const routes = providers.flatMap((provider) => {
    const keys = addsKeys ? provider.keys.all : [];
    const isLogin = keys.some(
      ({ source, placeholder }) => source.kind === "login" || placeholder.startsWith("sk-ant-oat"),
    );
    return upstreamsOf(provider, models).map((upstream) =>
      newRoute(upstream, {
        keys,
        isOwn,
        paths: isLogin ? MODEL_PATHS : undefined,
        sessionHeader: SESSION_HEADER,
        prices: pricesAt(upstream, provider, models),
      }),
    );
  });
  const redirects = routes.map((route) => ({
    from: bareUrl(route.upstream),
    to: urlOf(route),
    placeholders: route.keys.map(({ placeholder }) => placeholder),
  }));
  const args = ["--extension", `${GATEWAY_FOLDER}/${EXTENSION}`];
  const files = { [EXTENSION]: gatewayExtension(redirects), ...shim("pi", args, SUBCOMMANDS) };
  const proxy = asText(settings.httpProxy);
  return {
    routes,
    env: {},
    args,
    files,
    outbound: proxy === null ? {} : { http_proxy: proxy, https_proxy: proxy },
  };
}

/** A newer Pi may have a provider, or an address of one, that warden does not know. */
function upstreamsOf(provider: Provider, models: KnownModel[]): string[] {
  const isKnown = (url: string): boolean =>
    provider.baseUrls.some((base) => `${url}/`.startsWith(`${bareUrl(base)}/`));
  const listed = models.flatMap(
    (model) => (model.provider === provider.id && provider.complete(model.baseUrl ?? "")) || [],
  );
  return [...new Set([...provider.baseUrls, ...listed.filter((url) => !isKnown(url))])];
}

/** With no placeholder to go by, a request may take the route of another provider at the same host. */
function pricesAt(upstream: string, { id }: Provider, models: KnownModel[]): Prices {
  const { origin } = new URL(upstream);
  const nearby = models.filter(({ baseUrl }) => `${baseUrl}/`.startsWith(`${origin}/`));
  const own = models.filter(({ provider }) => provider === id);
  return Object.fromEntries(
    [...nearby, ...own].flatMap((model) => (model.price ? [[model.id, model.price]] : [])),
  );
}
