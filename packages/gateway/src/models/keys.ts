import type { IncomingMessage } from "node:http";
import { messageOf } from "@warden/base";
import { type FrontedKey, type ModelRoute, readKey } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { Refusal } from "../refusal.ts";

export interface RequestKeys {
  /** The header's value, with the real key for a placeholder. */
  insert(name: string, value: string): string;
  /** The provider did not take them, so the next request renews those that can be. */
  reject(): void;
}

const BEARER = /^bearer +/i;

/** The real keys, which are read only for a request that bears their placeholders. */
export class Keys {
  readonly #outbound: Environment;
  readonly #rejected = new Map<FrontedKey, string>();

  constructor(outbound: Environment) {
    this.#outbound = outbound;
  }

  async forRequest({ keys }: ModelRoute, { headers }: IncomingMessage): Promise<RequestKeys> {
    const found: [FrontedKey, string][] = [];
    for (const key of keys)
      if (key.headers.some((name) => bears(key, name, String(headers[name]))))
        found.push([key, await this.#read(key)]);
    return {
      insert(name, value) {
        const [key, real] = found.find(([each]) => bears(each, name, value)) ?? [];
        return key ? value.slice(0, -key.placeholder.length) + real : value;
      },
      reject: () => {
        for (const [key, real] of found) this.#rejected.set(key, real);
      },
    };
  }

  async #read(key: FrontedKey): Promise<string> {
    const rejected = this.#rejected.get(key) ?? null;
    this.#rejected.delete(key);
    try {
      return await readKey(key.source, { rejected, outbound: this.#outbound });
    } catch (error) {
      throw new Refusal(401, messageOf(error));
    }
  }
}

function bears({ headers, placeholder }: FrontedKey, name: string, value: string): boolean {
  return headers.includes(name) && value.replace(BEARER, "") === placeholder;
}
