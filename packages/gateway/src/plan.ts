import type { HostRule } from "@warden/base";
import type { ModelRoute } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { Prices } from "@warden/settings";

/** All that one attempt's gateway is to do. It holds keys. */
export interface GatewayPlan {
  routes: ModelRoute[];
  /** Null unless it is also the sandbox's proxy. */
  hosts: HostRules | null;
  /** The variables that name the user's own proxy and certificate authorities, by which it goes on. */
  outbound: Environment;
  /** Those of the config. */
  prices: Prices;
}

export interface HostRules {
  /** A name among these must lead to a public address, or to one that is among them too. */
  allowed: HostRule[];
  /** The user's own registries and provider, which may be anywhere. */
  trusted: HostRule[];
  /** A harness calls these by itself, and does without them. Nobody is asked about them. */
  quiet: HostRule[];
}

/** What the gateway leaves to the process that it is in. */
export interface GatewayHooks {
  /** Asked before each request to a model. Gives the reason if no more may be spent. */
  whyStopped(): string | null;
  /** Under a cap or a budget, a request whose cost no reply would tell is refused. */
  isCapped(): boolean;
  count(reply: CountedReply): void;
  /** Told of the provider's answer to a request that may cost something, before its client is. */
  noteStatus?(status: number, isOwn: boolean): void;
  /** Resolves to true if the connection is to be made after all. `gone` aborts when its client stops waiting. */
  review(refusal: HostRefusal, gone: AbortSignal): Promise<boolean>;
}

export interface CountedReply {
  /** Null if its model has no known price. */
  usd: number | null;
  model: string | null;
  /** Of its route. */
  isOwn: boolean;
  /** The conversation that its request named in the route's `sessionHeader`. */
  session: string | null;
  /** The provider did not tell all of its usage, so the rest was worked out from its size. */
  isEstimate: boolean;
}

export interface HostRefusal {
  /** As it was asked for: `HOST:PORT`. */
  target: string;
  /** A sentence that ends in the flag that would allow it. */
  text: string;
  /** What that flag would be given. */
  rule: HostRule;
  isQuiet: boolean;
}
