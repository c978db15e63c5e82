import { asFields, asText, type Fields } from "../common/fields.ts";
import type { Link } from "../harness.ts";

interface Handlers {
  done?(result: Fields): void;
  refused?(error: string): void;
}

/** Requests to the app server, and their replies. */
export class Rpc {
  readonly #link: Link;
  readonly #pending = new Map<unknown, Handlers>();
  #count = 0;

  constructor(link: Link) {
    this.#link = link;
  }

  call(method: string, params: Fields, handlers: Handlers = {}): void {
    const id = ++this.#count;
    this.#pending.set(id, handlers);
    this.#link.send({ id, method, params });
  }

  readReply({ id, result, error }: Fields): void {
    const handlers = this.#pending.get(id);
    this.#pending.delete(id);
    if (error === undefined) handlers?.done?.(asFields(result));
    else handlers?.refused?.(asText(asFields(error).message) ?? "it refused a request");
  }
}

export function textInput(text: string): Fields[] {
  return [{ type: "text", text }];
}
