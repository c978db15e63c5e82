import path from "node:path";
import type { Environment } from "@warden/protocol";
import {
  asFields,
  asList,
  asText,
  asTexts,
  type Fields,
  fieldsMatching,
  mapFields,
  textFields,
} from "../../common/fields.ts";
import type { UserSetup } from "../../fronting/account.ts";
import { bareUrl, isBaseUrl } from "../../fronting/new-route.ts";
import { NEVER_EXPIRES, placeholderFor, placeholderToken, RouteKeys } from "../../fronting/placeholder.ts";
import { claimsOf } from "../../fronting/token-claims.ts";
import { PI_FOLDER } from "../checkout.ts";
import { ADDRESS_VARIABLES, BUILT_IN_PROVIDERS } from "./built-in-providers.ts";
import type { UserFiles } from "./user-files.ts";

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key", "api-key", "cf-aig-authorization"];
const REFERENCE = /\$(?:([$!])|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g;
/** Pi runs a command of `models.json` for each request, and one of `auth.json` once. */
const COMMAND_KEPT_MS = { config: 0, stored: 24 * 60 * 60_000 };
const CHATGPT_CLAIM = "https://api.openai.com/auth";
/** Pi then finds the value missing, as it would on the host. */
const UNSET = "$NOT_SET_ON_THE_HOST";

/** One of Pi's providers as the user has set it up, with a placeholder for each key. */
export class Provider {
  readonly keys = new RouteKeys(KEY_HEADERS);
  /** The variables that its keys and headers refer to. */
  readonly referenced: string[] = [];
  readonly env: Environment;
  /** Its entries in `auth.json` and `models.json`. */
  readonly auth: Fields | undefined;
  readonly config: Fields | undefined;
  readonly baseUrls: string[];
  readonly #user: UserSetup;
  readonly #variables: Environment;
  #labels = 0;

  constructor(
    readonly id: string,
    user: UserSetup,
    files: UserFiles,
  ) {
    const [stored, config] = [asFields(files.auth[id]), asFields(files.configs[id])];
    const [builtInUrl, ...names] = BUILT_IN_PROVIDERS[id] ?? [];
    this.#user = user;
    this.#variables = { ...user.env, ...textFields(stored.env) };
    this.env = this.keys.variables(user.env, names);
    this.auth = stored.type === "oauth" ? this.#login(stored, files.authFile) : this.#storedKey(stored);
    this.config = id in files.configs ? this.#configured(config) : undefined;
    const ofModels = asList(config.models).map((model) => asFields(model).baseUrl);
    const urls = [config.baseUrl ?? builtInUrl, ...ofModels, this.#ownUrl(stored)];
    this.baseUrls = asTexts(urls).flatMap((url) => this.complete(url) ?? []);
  }

  /** Fills in a base URL's `{VARIABLE}`s. Null if one is not set. */
  complete(url: string): string | null {
    const whole = url.replace(/\{(\w+)\}/g, (text, name: string) => this.#variables[name] ?? text);
    return isBaseUrl(whole) && !whole.includes("{") ? whole : null;
  }

  /** These two providers take their address from the credential. */
  #ownUrl({ access, enterpriseUrl }: Fields): string | null {
    const azure = this.#variables.AZURE_OPENAI_BASE_URL;
    if (this.id === "azure") return azure && isBaseUrl(azure) ? new URL(azure).origin : null;
    if (this.id !== "github-copilot") return null;
    const host = /proxy-ep=([^;]+)/.exec(asText(access) ?? "")?.[1]?.replace(/^proxy\./, "api.");
    return host ? `https://${host}` : asText(enterpriseUrl) && `https://copilot-api.${enterpriseUrl}`;
  }

  #login(stored: Fields, file: string): Fields {
    const { hostEnv, program } = this.#user;
    const token = asText(stored.access) ?? "";
    const account = fieldsMatching(claimsOf(token)[CHATGPT_CLAIM], /^chatgpt_account_id$/);
    // Pi reads ChatGPT's account, and Copilot's host, from the token itself.
    const placeholder =
      this.id === "openai-codex"
        ? placeholderToken({ [CHATGPT_CLAIM]: account })
        : (/proxy-ep=[^;]+;/.exec(token)?.[0] ?? "") + placeholderFor("login", token);
    const env = { ...hostEnv, [PI_FOLDER.variable]: path.dirname(file) };
    return {
      ...fieldsMatching(stored, /^(type|accountId|projectId|enterpriseUrl|scopes?|availableModelIds)$/),
      access: this.keys.add(placeholder, {
        kind: "login",
        harness: "pi",
        file,
        provider: this.id,
        program,
        env,
      }),
      refresh: "",
      expires: NEVER_EXPIRES,
    };
  }

  #storedKey({ type, key, env }: Fields): Fields | undefined {
    if (type !== "api_key") return undefined;
    return { type, key: this.#hide(key, COMMAND_KEPT_MS.stored), env: textFields(env, ADDRESS_VARIABLES) };
  }

  /** A provider, one of its models or an override of one: each may have a base URL and headers. */
  #configured({ apiKey, baseUrl, headers, models, modelOverrides, ...rest }: Fields): Fields {
    const url = asText(baseUrl);
    const hideHeader = (value: unknown, name: string): string =>
      /^anthropic-beta$/i.test(name)
        ? String(value)
        : (this.#hide(value, COMMAND_KEPT_MS.config, name) ?? UNSET);
    return {
      ...rest,
      apiKey: apiKey === undefined ? undefined : (this.#hide(apiKey, COMMAND_KEPT_MS.config) ?? UNSET),
      baseUrl: url !== null && isBaseUrl(url) && !url.includes("{") ? bareUrl(url) : baseUrl,
      headers: headers && mapFields(asFields(headers), hideHeader),
      models: models && asList(models).map((model) => this.#configured(asFields(model))),
      modelOverrides:
        modelOverrides && mapFields(asFields(modelOverrides), (each) => this.#configured(asFields(each))),
    };
  }

  /** The placeholder for a value that Pi would expand or run. Undefined if it refers to a variable that is not set. */
  #hide(value: unknown, keptMs: number, header?: string): string | undefined {
    const text = asText(value);
    if (text === null) return undefined;
    const label = `${this.id}-${++this.#labels}`;
    if (text.startsWith("!")) {
      const { hostEnv: env } = this.#user;
      const source = { kind: "command", command: text.slice(1), cwd: env.HOME ?? "/", env, keptMs } as const;
      // Pi takes a key of OpenAI's without this prefix for a subscription's token.
      return this.keys.add(placeholderFor(label, "sk-"), source, header);
    }
    const names = [...text.matchAll(REFERENCE)].flatMap(([, , braced, bare]) => braced ?? bare ?? []);
    this.referenced.push(...names);
    if (names.some((name) => !this.#variables[name])) return undefined;
    const expand = (_: string, escaped?: string, braced?: string, bare?: string): string =>
      escaped ?? this.#variables[braced ?? bare ?? ""] ?? "";
    return this.keys.fixed(label, text.replace(REFERENCE, expand), header);
  }
}

/** The providers that the user has a key, a login or a config for. */
export function providersOf(user: UserSetup, files: UserFiles): Provider[] {
  const withVariable = Object.entries(BUILT_IN_PROVIDERS).filter(([, [, ...names]]) =>
    names.some((name) => user.env[name]),
  );
  const ids = new Set([
    ...withVariable.map(([id]) => id),
    ...Object.keys(files.auth),
    ...Object.keys(files.configs),
  ]);
  return [...ids].map((id) => new Provider(id, user, files));
}
