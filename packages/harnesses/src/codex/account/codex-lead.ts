import type { Environment } from "@warden/protocol";
import { asText, type Fields } from "../../common/fields.ts";
import type { Lead, UserSetup } from "../../fronting/account.ts";
import type { FrontedKey, ModelRoute } from "../../fronting/model-route.ts";
import { newRoute, urlOf } from "../../fronting/new-route.ts";
import { shim } from "../../fronting/shim.ts";
import { overrideArguments, readProxyVariables } from "../config.ts";
import { keyProvider } from "./key-provider.ts";

export const OPENAI_URL = "https://api.openai.com/v1";

/** Gathers Codex's routes, and the settings that lead it to them. It takes no base URL from a variable. */
export class CodexLead {
  readonly env: Environment = {};
  readonly settings: Fields = {};
  readonly #providers: Fields = {};
  readonly #routes: ModelRoute[] = [];
  readonly #user: UserSetup;

  constructor(user: UserSetup) {
    this.#user = user;
  }

  /** Gives the route's base URL. */
  route(upstream: string, keys: FrontedKey[], more: Partial<ModelRoute> = {}): string {
    const route = newRoute(upstream, { keys, isOwn: this.#user.isOwn, ...more });
    this.#routes.push(route);
    return urlOf(route);
  }

  /** `variable` is null for a key from `codex login`. */
  leadBuiltIn(config: Fields, variable: string | null, keys: FrontedKey[]): void {
    const url = this.route(asText(config.openai_base_url) ?? OPENAI_URL, keys);
    this.settings.openai_base_url = url;
    if (variable === null) return;
    const { model_provider, model_providers } = keyProvider(variable, url);
    this.settings.model_provider = model_provider;
    Object.assign(this.#providers, model_providers);
  }

  leadProvider(id: string, upstream: string, keys: FrontedKey[], paths?: string[]): void {
    this.#providers[id] = { base_url: this.route(upstream, keys, { paths }) };
  }

  /** OpenAI's SDKs read this variable, and Codex does not. */
  leadSdk(keys: FrontedKey[]): void {
    const { OPENAI_API_KEY, OPENAI_BASE_URL } = this.#user.env;
    if (OPENAI_API_KEY)
      this.env.OPENAI_BASE_URL = this.route(OPENAI_BASE_URL || OPENAI_URL, keys, { isOwn: false });
  }

  finish(hasShim: boolean): Lead {
    const hasProviders = Object.keys(this.#providers).length > 0;
    const args = overrideArguments({
      ...this.settings,
      ...(hasProviders && { model_providers: this.#providers }),
    });
    return {
      routes: this.#routes,
      env: this.env,
      args,
      files: hasShim && args.length > 0 ? shim("codex", args) : {},
      outbound: readProxyVariables(this.#user.env),
    };
  }
}

/** Whether the config has a provider of its own send what `codex login` has stored. */
export function usesLogin(provider: Fields): boolean {
  return provider.requires_openai_auth === true && !provider.env_key && !provider.experimental_bearer_token;
}
