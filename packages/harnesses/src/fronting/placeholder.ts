import type { Environment } from "@warden/protocol";
import type { FrontedKey, KeySource } from "./model-route.ts";

const MARK = "warden-placeholder";
/** A harness tells an API key from a subscription's token by these. */
const KIND_OF_KEY = /^sk-(ant-[a-z]+\d\d-)?/;
/** The year 2100, in milliseconds. A login that lasts until then is never renewed. */
export const NEVER_EXPIRES = 4_102_444_800_000;

/** It is the same in each attempt, since a sandbox's home is made only once. `label` tells it from a route's others. */
export function placeholderFor(label: string, real = ""): string {
  return `${KIND_OF_KEY.exec(real.trim())?.[0] ?? ""}${MARK}-${label.replace(/[^\w-]/g, "-")}`;
}

/** For a harness that reads the claims of its token. Nobody has signed this one. */
export function placeholderToken(claims: object): string {
  const parts = [{ alg: "none" }, { ...claims, exp: NEVER_EXPIRES / 1000 }];
  return [...parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")), MARK].join(".");
}

export function isPlaceholder(text: string): boolean {
  return text.includes(MARK);
}

/** The keys of one route. Each method takes a real key, and gives what the sandbox has in its place. */
export class RouteKeys {
  readonly all: FrontedKey[] = [];
  readonly #headers: string[];

  /** `headers` are those in which the harness sends a key. */
  constructor(headers: string[]) {
    this.#headers = headers;
  }

  get hasLogin(): boolean {
    return this.all.some(({ source }) => source.kind === "login");
  }

  add(placeholder: string, source: KeySource, header?: string): string {
    const headers = header === undefined ? this.#headers : [header.toLowerCase()];
    this.all.push({ placeholder, headers, source });
    return placeholder;
  }

  fixed(label: string, value: string, header?: string): string {
    return this.add(placeholderFor(label, value), { kind: "fixed", value: value.trim() }, header);
  }

  /** For those of the variables that are set. */
  variables(env: Environment, names: readonly string[]): Environment {
    return Object.fromEntries(
      names.flatMap((name) => (env[name] ? [[name, this.fixed(name, env[name])]] : [])),
    );
  }
}
