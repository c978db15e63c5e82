import type { NamedTokens } from "../access/named-tokens.ts";
import type { Handlers } from "../http/handler.ts";

type Names = "whoami" | "listTokens" | "addToken" | "removeToken";

export function accessHandlers(tokens: NamedTokens): Handlers<Names> {
  return {
    whoami: ({ identity: { actor, kind, read_only, run_id } }) => ({ actor, kind, read_only, run_id }),
    listTokens: () => ({ tokens: tokens.all() }),
    addToken: ({ body, actor }) => tokens.add(body.name, body.read_only ?? false, actor),
    removeToken: ({ id, actor }) => tokens.remove(id, actor),
  };
}
