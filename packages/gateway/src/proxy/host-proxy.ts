import type { LookupAddress } from "node:dns";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import os from "node:os";
import { formatHostRule, hostRuleOf, parseHostRule } from "@warden/base";
import type { Outbound, Target } from "../outbound/outbound.ts";
import { onwardHeaders, passOn, passUpgrade, upgradeHeaders } from "../outbound/pass-on.ts";
import { resolveName } from "../outbound/resolve-name.ts";
import type { GatewayHooks, HostRules } from "../plan.ts";
import { Refusal } from "../refusal.ts";
import { judgeHost } from "./judge-host.ts";

/** An HTTP proxy to the allowed hosts. It connects to the very address that it has checked. */
export class HostProxy {
  readonly #rules: HostRules | null;
  readonly #hooks: GatewayHooks;
  readonly #outbound: Outbound;

  constructor(rules: HostRules | null, hooks: GatewayHooks, outbound: Outbound) {
    this.#rules = rules && { ...rules, allowed: [...rules.allowed] };
    this.#hooks = hooks;
    this.#outbound = outbound;
  }

  async connect(target: Target, client: Socket): Promise<Socket> {
    return this.#outbound.connect({ ...target, addresses: await this.#admit(target, true, client) }, client);
  }

  async serve(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const addresses = await this.#admit(plainTargetOf(url), false, request.socket);
    const sending = { method: request.method, headers: onwardHeaders(request), addresses };
    await passOn(request, this.#outbound.request(url, sending), response);
  }

  async upgrade(url: URL, request: IncomingMessage, socket: Socket): Promise<void> {
    const addresses = await this.#admit(plainTargetOf(url), false, socket);
    const headers = [...onwardHeaders(request), ...upgradeHeaders(request)];
    await passUpgrade(this.#outbound.request(url, { method: request.method, headers, addresses }), socket);
  }

  /** Throws if the target is refused. A name that is approved may still need its address approved. */
  async #admit(target: Target, isTunnel: boolean, client: Socket): Promise<LookupAddress[] | undefined> {
    const rules = this.#rules;
    if (!rules) throw new Refusal(403, "this run has no proxy");
    // Whoever approved `*.example.com` as one host would allow them all.
    if (target.host.includes("*") || !parseHostRule(formatHostRule(target)))
      throw new Refusal(400, "the request names no host");
    const resolve = (name: string): Promise<LookupAddress[]> =>
      // Behind a proxy, often only that can resolve a public name.
      resolveName(name).catch((error: unknown) =>
        this.#outbound.isProxied(target, isTunnel) ? [] : Promise.reject(error),
      );
    for (;;) {
      const verdict = await judgeHost(rules, target, { resolve, ownAddresses: ownAddresses() });
      if (!verdict.refusal) return verdict.addresses;
      const { refusal } = verdict;
      const isApproved = await whileWaiting(client, (gone) => this.#hooks.review(refusal, gone));
      if (!isApproved) throw new Refusal(403, refusal.text);
      rules.allowed.push(refusal.rule);
    }
  }
}

function plainTargetOf(url: URL): Target {
  if (url.protocol !== "http:") throw new Refusal(400, `${url.protocol} needs a tunnel, which CONNECT opens`);
  return hostRuleOf(url);
}

function ownAddresses(): string[] {
  return Object.values(os.networkInterfaces()).flatMap((each = []) => each.map(({ address }) => address));
}

async function whileWaiting<Result>(
  client: Socket,
  wait: (gone: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const gone = new AbortController();
  const abort = (): void => gone.abort();
  // A socket that nobody reads does not tell of its end.
  client.on("end", abort).on("close", abort).read(0);
  if (client.destroyed || client.readableEnded) abort();
  try {
    return await wait(gone.signal);
  } finally {
    client.off("end", abort).off("close", abort);
  }
}
